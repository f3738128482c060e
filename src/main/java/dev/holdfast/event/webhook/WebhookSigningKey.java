package dev.holdfast.event.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A webhook's key, and the symmetric signature of Standard Webhooks. */
final class WebhookSigningKey {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final SecretKeySpec key;

    WebhookSigningKey(byte[] bytes) {
        key = new SecretKeySpec(bytes, "HmacSHA256");
    }

    static WebhookSigningKey generate() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return new WebhookSigningKey(bytes);
    }

    byte[] getBytes() {
        return key.getEncoded();
    }

    String encodeSecret() {
        return "whsec_" + Base64.getEncoder().encodeToString(getBytes());
    }

    String signMessage(String messageId, long epochSeconds, byte[] body) {
        try {
            Mac mac = Mac.getInstance(key.getAlgorithm());
            mac.init(key);
            mac.update((messageId + "." + epochSeconds + ".").getBytes(UTF_8));
            return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(body));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
