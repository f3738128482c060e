package dev.holdfast.event.delivery;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.convert.DurationUnit;

/** The {@code holdfast.events.*} properties. */
@ConfigurationProperties("holdfast.events")
record EventProperties(@DurationUnit(ChronoUnit.SECONDS) Duration retention) {
    EventProperties {
        if (retention.toSeconds() < 1 || retention.toDays() > 36_500) {
            throw new IllegalArgumentException("HOLDFAST_EVENTS_RETENTION must be between 1s and 36500d");
        }
    }
}
