package dev.holdfast.apikey;

import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.security.Scope;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code name} is the key's actor in the ledger and the audit log. */
public record CreateApiKeyRequest(
        String name, List<Scope> scopes, @Nullable Instant expiresAt) {
    private static final int MAX_NAME_CHARS = 64;

    public CreateApiKeyRequest {
        name = RequestValidation.requireCode("name", name, MAX_NAME_CHARS);
        // Other actors are "system", or have a prefix such as "admin:".
        if (name.contains(":") || name.equalsIgnoreCase(Caller.SYSTEM_ACTOR)) {
            throw ApiException.invalid("name", "must not contain a colon, or be \"system\"");
        }
        RequestValidation.requireSize("scopes", scopes, 1, Scope.values().length);
        scopes = List.copyOf(EnumSet.copyOf(scopes));
        expiresAt = expiresAt == null ? null : RequestValidation.requireStorableTime("expiresAt", expiresAt);
    }
}
