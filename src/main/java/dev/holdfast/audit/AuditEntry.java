package dev.holdfast.audit;

import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** {@code before} and {@code after} have only the fields that changed. One is null for a creation or a deletion. */
public record AuditEntry(
        UUID id,
        Instant at,
        String actor,
        AuditAction action,
        ResourceType resourceType,
        String resourceId,
        @Nullable Map<String, @Nullable Object> before,
        @Nullable Map<String, @Nullable Object> after) {}
