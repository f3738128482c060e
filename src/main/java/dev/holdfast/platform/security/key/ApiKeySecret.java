package dev.holdfast.platform.security.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.platform.Sha256Hash;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.UUID;

/** A secret is 256 random bits, so a fast hash without a salt protects it. Its prefix lets scanners find a leaked one. */
public final class ApiKeySecret {
    private static final String PREFIX = "hf_";
    private static final SecureRandom RANDOM = new SecureRandom();

    private ApiKeySecret() {}

    public static String generateSecret() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return PREFIX + HexFormat.of().formatHex(bytes);
    }

    static boolean hasPrefix(String token) {
        return token.startsWith(PREFIX);
    }

    static UUID hashSecret(String secret) {
        return Sha256Hash.of(secret.getBytes(UTF_8));
    }
}
