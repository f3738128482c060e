package dev.holdfast.event.kafka;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The {@code holdfast.kafka.*} properties.
 *
 * @param properties more settings for the producer, such as those for TLS and SASL
 */
@ConfigurationProperties("holdfast.kafka")
record KafkaDeliveryProperties(
        @DefaultValue("") String brokers,
        String topic,
        @DurationUnit(ChronoUnit.SECONDS) Duration timeout,
        @DefaultValue Map<String, String> properties) {
    KafkaDeliveryProperties {
        if (!topic.matches("[\\w.-]{1,249}")) {
            throw new IllegalArgumentException(
                    "HOLDFAST_KAFKA_TOPIC must be letters, digits, dots, dashes and underscores");
        }
        if (timeout.toSeconds() < 1 || timeout.toSeconds() > 60) {
            throw new IllegalArgumentException("HOLDFAST_KAFKA_TIMEOUT must be between 1s and 60s");
        }
    }

    /** Leaves out the passwords. */
    @Override
    public String toString() {
        return "KafkaSettings";
    }
}
