package dev.holdfast.apikey;

import dev.holdfast.platform.security.Scope;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The only response that has the {@code secret}. */
public record CreatedApiKey(
        UUID id,
        String name,
        List<Scope> scopes,
        Instant createdAt,
        @Nullable Instant expiresAt,
        String secret) {
    /** Leaves out the secret. */
    @Override
    public String toString() {
        return name;
    }
}
