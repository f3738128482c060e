package dev.holdfast.event.webhook;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The {@code holdfast.webhooks.*} properties.
 *
 * @param concurrency the maximum number of calls in flight to one webhook
 * @param maxAttempts the attempts after which an event can become a failed delivery
 * @param allowedNetworks private addresses or CIDR ranges that are allowed as destinations
 */
@ConfigurationProperties("holdfast.webhooks")
record WebhookProperties(
        @DurationUnit(ChronoUnit.SECONDS) Duration timeout,
        @DurationUnit(ChronoUnit.SECONDS) Duration disableAfter,
        int concurrency,
        int maxAttempts,
        @DefaultValue List<String> allowedNetworks) {
    WebhookProperties {
        if (concurrency < 1 || concurrency > 256) {
            throw new IllegalArgumentException("HOLDFAST_WEBHOOKS_CONCURRENCY must be between 1 and 256");
        }
        if (maxAttempts < 2 || maxAttempts > 1_000) {
            throw new IllegalArgumentException("HOLDFAST_WEBHOOKS_MAX_ATTEMPTS must be between 2 and 1000");
        }
        if (timeout.toMillis() < 100 || timeout.toSeconds() > 60) {
            throw new IllegalArgumentException("HOLDFAST_WEBHOOKS_TIMEOUT must be between 100ms and 60s");
        }
        if (disableAfter.toSeconds() < 1 || disableAfter.toDays() > 365) {
            throw new IllegalArgumentException("HOLDFAST_WEBHOOKS_DISABLE_AFTER must be between 1s and 365d");
        }
    }
}
