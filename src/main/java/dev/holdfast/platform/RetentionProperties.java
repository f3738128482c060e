package dev.holdfast.platform;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.convert.DurationUnit;

/** The {@code holdfast.retention.*} properties: how long a row is kept after its last change. */
@ConfigurationProperties("holdfast.retention")
public record RetentionProperties(
        @DurationUnit(ChronoUnit.DAYS) Duration idempotencyKeys,
        @DurationUnit(ChronoUnit.DAYS) Duration carts) {
    public RetentionProperties {
        requireInRange("HOLDFAST_RETENTION_IDEMPOTENCY_KEYS", idempotencyKeys);
        requireInRange("HOLDFAST_RETENTION_CARTS", carts);
    }

    private static void requireInRange(String name, Duration retention) {
        if (retention.toDays() < 1 || retention.toDays() > 36_500) {
            throw new IllegalArgumentException(name + " must be between 1d and 36500d, but is " + retention);
        }
    }
}
