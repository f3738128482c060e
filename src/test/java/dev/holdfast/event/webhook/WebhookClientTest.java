package dev.holdfast.event.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.event.WebhookReceiver;
import dev.holdfast.event.delivery.DeliveryException;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.support.PortAllocator;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebhookClientTest {
    private final WebhookReceiver receiver = new WebhookReceiver();

    @AfterEach
    void stop() {
        receiver.close();
    }

    /** Validates IP literals only, without DNS lookups or connections. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.2",
                "0.0.0.0",
                "10.0.0.1",
                "172.16.0.1",
                "192.168.0.1",
                "169.254.0.1",
                "100.64.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "fd00::1",
                "fe80::1",
                "fec0::1",
                "::ffff:10.0.0.1",
                "::10.0.0.1",
                "64:ff9b::10.0.0.1",
                "2002:a00:1::1"
            })
    void aPrivateAddressIsNotAllowed(String literal) throws Exception {
        assertThat(new WebhookAddressValidator(createProperties()).isAllowed(InetAddress.getByName(literal)))
                .isFalse();
    }

    @Test
    void publicAddressesAndListedNetworksAreAllowed() throws Exception {
        var addressValidator = new WebhookAddressValidator(createProperties("10.1.0.0/16"));

        assertThat(addressValidator.isAllowed(InetAddress.getByName("11.0.0.1")))
                .isTrue();
        assertThat(addressValidator.isAllowed(InetAddress.getByName("2a00::1"))).isTrue();
        assertThat(addressValidator.isAllowed(InetAddress.getByName("10.1.2.3")))
                .isTrue();
        assertThat(addressValidator.isAllowed(InetAddress.getByName("10.2.2.3")))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "localhost", "[::ffff:127.0.0.1]"})
    void aPrivateUrlIsRejectedAtRegistrationAndAgainAtDelivery(String host) {
        String url = receiver.getUrl().replace(PortAllocator.LOOPBACK, host);

        assertThatThrownBy(() -> new WebhookAddressValidator(createProperties()).validateUrl(url))
                .isInstanceOf(ApiException.class)
                .hasMessageContaining("private address");
        assertThatThrownBy(() -> postEvent(url, createProperties()))
                .isInstanceOf(DeliveryException.class)
                .hasMessageContaining("private address");
        assertThat(receiver.getCalls()).isEmpty();
    }

    @Test
    void aReceiverThatNeverRespondsTimesOut() {
        receiver.respondAfterDelay(new CountDownLatch(1));

        assertThatThrownBy(() -> postEvent(receiver.getUrl(), createProperties(PortAllocator.LOOPBACK)))
                .hasMessage("No complete response within 500 ms");
    }

    @Test
    void aSlowlyStreamedResponseTimesOut() {
        receiver.respondWith(exchange -> {
            exchange.sendResponseHeaders(200, 0);
            for (int i = 0; i < 1_000; i++) {
                exchange.getResponseBody().write('.');
                exchange.getResponseBody().flush();
                LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
            }
        });

        assertThatThrownBy(() -> postEvent(receiver.getUrl(), createProperties(PortAllocator.LOOPBACK)))
                .hasMessage("No complete response within 500 ms");
    }

    private static void postEvent(String url, WebhookProperties settings) throws DeliveryException {
        try (var client = new WebhookClient(new WebhookAddressValidator(settings), settings)) {
            client.post(url, Map.of(), new byte[0]);
        }
    }

    private static WebhookProperties createProperties(String... allowedNetworks) {
        return new WebhookProperties(Duration.ofMillis(500), Duration.ofDays(3), 1, 8, List.of(allowedNetworks));
    }
}
