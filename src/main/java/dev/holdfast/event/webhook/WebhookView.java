package dev.holdfast.event.webhook;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.holdfast.event.delivery.ReceiverHealth;
import dev.holdfast.event.delivery.Subscription;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A webhook and its delivery status.
 *
 * @param secret only in the response to its registration or rotation
 * @param backlog its pending deliveries, and the events of any type after its position
 * @param previousSecretExpiresAt until when the secret before the last rotation also signs
 */
public record WebhookView(
        UUID id,
        String url,
        @Nullable List<String> types,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String secret,
        Status status,
        long backlog,
        long failedDeliveryCount,
        int failures,
        @Nullable String lastError,
        @Nullable Instant lastErrorAt,
        @Nullable Instant nextAttemptAt,
        @Nullable Instant disabledAt,
        @Nullable Instant previousSecretExpiresAt,
        Instant createdAt) {
    public enum Status {
        ACTIVE,
        FAILING,
        DISABLED
    }

    static WebhookView of(
            Webhook webhook,
            Subscription state,
            long backlog,
            long failedDeliveryCount,
            @Nullable String secret,
            Instant now) {
        ReceiverHealth health = state.health();
        Status status = !health.isEnabled() ? Status.DISABLED : health.failures() > 0 ? Status.FAILING : Status.ACTIVE;
        Instant retryAt = state.retryAt();
        Instant nextAttemptAt = switch (status) {
            case ACTIVE -> retryAt != null && retryAt.isAfter(now) ? retryAt : null;
            case FAILING -> retryAt == null && backlog > 0 ? state.dueAt() : retryAt;
            case DISABLED -> null;
        };
        return new WebhookView(
                webhook.id(),
                webhook.url(),
                webhook.types(),
                secret,
                status,
                backlog,
                failedDeliveryCount,
                health.failures(),
                health.lastError(),
                health.lastErrorAt(),
                nextAttemptAt,
                health.disabledAt(),
                webhook.findValidPreviousSecret(now)
                        .map(Webhook.PreviousSecret::expiresAt)
                        .orElse(null),
                webhook.createdAt());
    }

    /** Leaves out the secret, and the URL, which may hold one. Spring logs responses at debug level. */
    @Override
    public String toString() {
        return "Webhook " + id;
    }
}
