package dev.holdfast.order.queue;

import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code holdfast.kafka.*} properties that queued orders use.
 *
 * @param properties more settings for the producer and the consumer, such as those for TLS and SASL
 */
@ConfigurationProperties("holdfast.kafka")
record OrderQueueProperties(
        @DefaultValue("") String brokers,
        @DefaultValue("") String orderTopic,
        String topic,
        @DefaultValue Map<String, String> properties) {
    static final String IS_ENABLED = "!'${holdfast.kafka.order-topic:}'.isBlank()";

    OrderQueueProperties {
        if (!orderTopic.isBlank()
                && (brokers.isBlank() || orderTopic.equals(topic) || !orderTopic.matches("[\\w.-]{1,249}"))) {
            throw new IllegalArgumentException(
                    "HOLDFAST_KAFKA_ORDER_TOPIC needs HOLDFAST_KAFKA_BROKERS, must differ from HOLDFAST_KAFKA_TOPIC, and must be letters, digits, dots, dashes and underscores");
        }
    }

    boolean isEnabled() {
        return !orderTopic.isBlank();
    }

    /** {@code required} takes precedence over the user's settings, and those over {@code defaults}. */
    Map<String, Object> createClientConfig(Map<String, Object> defaults, Map<String, Object> required) {
        Map<String, Object> config = new HashMap<>(defaults);
        config.putAll(properties);
        config.putAll(required);
        config.put("bootstrap.servers", brokers);
        return config;
    }

    /** Leaves out the passwords. */
    @Override
    public String toString() {
        return "OrderQueueProperties";
    }
}
