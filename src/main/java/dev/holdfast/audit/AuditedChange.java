package dev.holdfast.audit;

import dev.holdfast.platform.security.Caller;
import org.jspecify.annotations.Nullable;

/**
 * One resource before and after an action, as values that serialize to JSON objects.
 *
 * @param before null if the action created it
 * @param after null if the action deleted it
 */
public record AuditedChange(
        AuditAction action,
        Object resourceId,
        @Nullable Object before,
        @Nullable Object after,
        String actor) {
    /** By the caller of the current request. */
    public AuditedChange(AuditAction action, Object resourceId, @Nullable Object before, @Nullable Object after) {
        this(
                action,
                resourceId,
                before,
                after,
                Caller.findCurrent().map(Caller::actor).orElse(Caller.SYSTEM_ACTOR));
    }
}
