package dev.holdfast.platform;

import dev.holdfast.platform.jdbc.JdbcSupport;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.UUID;

/** The first 128 bits of SHA-256, held as a UUID because that is Java's 16-byte value. */
public final class Sha256Hash {
    private Sha256Hash() {}

    /** Each part is preceded by its length, so that no two lists of parts run together into the same bytes. */
    public static UUID of(byte[]... parts) {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            for (byte[] part : parts) {
                sha.update(
                        ByteBuffer.allocate(Integer.BYTES).putInt(part.length).array());
                sha.update(part);
            }
            return JdbcSupport.toUuid(sha.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
