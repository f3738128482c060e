package dev.holdfast.order.queue;

import dev.holdfast.platform.Sha256Hash;
import dev.holdfast.platform.jdbc.JdbcSupport;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;

/** A request's id is the digest of its idempotency key with a checksum, so that a mistyped one is not taken for a queued one. */
public final class OrderRequestId {
    private OrderRequestId() {}

    public static String format(UUID keyHash) {
        byte[] bytes = JdbcSupport.toBytes(keyHash);
        return HexFormat.of().formatHex(bytes) + Sha256Hash.of(bytes).toString().substring(0, 8);
    }

    static Optional<UUID> parseKeyHash(String id) {
        return Optional.of(id)
                .filter(text -> text.matches("[0-9a-f]{40}"))
                .map(text -> JdbcSupport.toUuid(HexFormat.of().parseHex(text)))
                .filter(keyHash -> format(keyHash).equals(id));
    }
}
