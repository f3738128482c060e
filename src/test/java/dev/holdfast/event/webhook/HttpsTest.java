package dev.holdfast.event.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.event.WebhookReceiver;
import dev.holdfast.event.delivery.DeliveryException;
import dev.holdfast.support.ChildProcess;
import dev.holdfast.support.PortAllocator;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpsTest {
    private static final String PASSWORD = "only-for-this-test";

    private SSLContext defaultContext;
    private WebhookReceiver receiver;

    @TempDir
    private Path directory;

    @BeforeEach
    void saveDefaultContext() throws Exception {
        defaultContext = SSLContext.getDefault();
    }

    @AfterEach
    void stop() {
        SSLContext.setDefault(defaultContext);
        receiver.close();
    }

    @Test
    void aReceiverWithATrustedCertificateIsCalled() throws Exception {
        trustCertificate(startReceiverCertifiedAs("ip:" + PortAllocator.LOOPBACK));

        assertThat(postEvent()).isEqualTo(204);
        assertThat(receiver.getCalls()).hasSize(1);
    }

    @Test
    void anUntrustedCertificateGetsNothing() throws Exception {
        startReceiverCertifiedAs("ip:" + PortAllocator.LOOPBACK);

        assertThatThrownBy(this::postEvent)
                .isInstanceOf(DeliveryException.class)
                .hasMessageContaining("certification path");
        assertThat(receiver.getCalls()).isEmpty();
    }

    @Test
    void aTrustedCertificateForAnotherNameGetsNothing() throws Exception {
        trustCertificate(startReceiverCertifiedAs("dns:elsewhere.invalid"));

        assertThatThrownBy(this::postEvent)
                .isInstanceOf(DeliveryException.class)
                .hasMessageContaining("alternative name");
        assertThat(receiver.getCalls()).isEmpty();
    }

    /** Returns the store with its self-signed certificate. */
    private Path startReceiverCertifiedAs(String name) throws Exception {
        Path store = directory.resolve("receiver.p12");
        Path keytool = Path.of(System.getProperty("java.home"), "bin", "keytool");
        var command = new ArrayList<>(List.of(keytool.toString(), "-genkeypair", "-keyalg", "EC"));
        command.addAll(List.of("-dname", "CN=receiver", "-ext", "san=" + name));
        command.addAll(List.of("-keystore", store.toString(), "-storepass", PASSWORD));
        ChildProcess.run(command, directory);

        var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        receiver = WebhookReceiver.behind(tls);
        return store;
    }

    /** Replaces the JVM's default context, which reads {@code javax.net.ssl.trustStore} only at its first use. */
    private static void trustCertificate(Path store) throws Exception {
        SSLContext.setDefault(SSLContexts.custom()
                .loadTrustMaterial(store, PASSWORD.toCharArray())
                .build());
    }

    private int postEvent() throws DeliveryException {
        var settings = new WebhookProperties(
                Duration.ofSeconds(15), Duration.ofDays(3), 1, 8, List.of(PortAllocator.LOOPBACK));
        try (var client = new WebhookClient(new WebhookAddressValidator(settings), settings)) {
            return client.post(receiver.getUrl(), Map.of(), new byte[0]).status();
        }
    }
}
