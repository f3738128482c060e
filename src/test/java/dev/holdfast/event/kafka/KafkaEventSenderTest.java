package dev.holdfast.event.kafka;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.event.delivery.DeliveryException;
import dev.holdfast.support.PortAllocator;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** The producer fails in its constructor, before any connection. */
class KafkaEventSenderTest {
    private static final String SETTING = "HOLDFAST_KAFKA_PROPERTIES_SASL_JAAS_CONFIG";

    @Test
    void aMissingJaasSettingIsNamed() {
        assertThatThrownBy(() ->
                        sendWithProperties(Map.of("security.protocol", "SASL_PLAINTEXT", "sasl.mechanism", "PLAIN")))
                .isInstanceOf(DeliveryException.class)
                .hasMessageContainingAll(SETTING, "is not set");
    }

    @Test
    void aMalformedJaasSettingIsNamedButNotQuoted() {
        assertThatThrownBy(() -> sendWithProperties(
                        Map.of("security.protocol", "SASL_PLAINTEXT", "sasl.jaas.config", "Module required hush;")))
                .hasMessageContainingAll(SETTING, "is not a valid")
                .hasMessageNotContaining("hush");
    }

    private static void sendWithProperties(Map<String, String> properties) throws DeliveryException, IOException {
        try (var broker = new ServerSocket(0, 1, InetAddress.ofLiteral(PortAllocator.LOOPBACK))) {
            var settings = new KafkaDeliveryProperties(
                    PortAllocator.LOOPBACK + ":" + broker.getLocalPort(), "events", Duration.ofSeconds(1), properties);
            new KafkaEventSender(settings, JsonMapper.shared()).sendEvents(List.of());
        }
    }
}
