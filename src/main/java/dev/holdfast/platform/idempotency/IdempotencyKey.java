package dev.holdfast.platform.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.Sha256Hash;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.error.RequestValidation;
import java.util.UUID;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.json.JsonMapper;

/** A caller's key within its scope, and the request that it was sent with, each as a digest. */
public record IdempotencyKey(UUID keyHash, UUID requestHash) {
    public static final String HEADER = "Idempotency-Key";

    private static final String ADMIN_SCOPE = "admin";

    /** Digests are stored, so they must not change when a request gains an optional field or reorders its fields. */
    private static final JsonMapper CANONICAL = JsonMapper.builder()
            .enable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
            .enable(tools.jackson.databind.SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .disable(MapperFeature.SORT_CREATOR_PROPERTIES_FIRST)
            .changeDefaultPropertyInclusion(all -> all.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();

    public static IdempotencyKey ofCustomer(String customerId, String header, String action, Object request) {
        return of("customer:" + customerId, header, action, request);
    }

    public static IdempotencyKey ofAdmin(String header, String action, Object request) {
        return of(ADMIN_SCOPE, header, action, request);
    }

    /** Finds what an admin's key was used for, without the request. */
    public static UUID hashAdminKey(String header) {
        return hashKey(ADMIN_SCOPE, header);
    }

    private static IdempotencyKey of(String scope, String header, String action, Object request) {
        return new IdempotencyKey(
                hashKey(scope, header), Sha256Hash.of(action.getBytes(UTF_8), CANONICAL.writeValueAsBytes(request)));
    }

    private static UUID hashKey(String scope, String header) {
        boolean quoted = header.length() >= 2 && header.startsWith("\"") && header.endsWith("\"");
        String key = quoted ? header.substring(1, header.length() - 1) : header;
        RequestValidation.requireText(HEADER, key, RequestLimits.MAX_REFERENCE_CHARS);
        return Sha256Hash.of(scope.getBytes(UTF_8), key.getBytes(UTF_8));
    }

    public void requireSameRequest(UUID firstRequestHash) {
        if (!requestHash.equals(firstRequestHash)) {
            throw ErrorCode.IDEMPOTENCY_KEY_REUSED.createException(
                    "This Idempotency-Key was used for a different request. Send a new key.");
        }
    }
}
