package dev.holdfast.event.webhook;

import static java.util.Objects.requireNonNull;

import dev.holdfast.event.delivery.Delivery;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An event that a webhook is no longer sent automatically.
 *
 * @param key the id of its order or product, or the code of its location or group
 * @param nextAttemptAt set from a request to send it again until that attempt
 */
public record FailedDeliveryView(
        String eventId,
        String type,
        String key,
        int attempts,
        String lastError,
        Instant lastErrorAt,
        Instant failedAt,
        @Nullable Instant nextAttemptAt) {
    static FailedDeliveryView of(Delivery delivery) {
        return new FailedDeliveryView(
                delivery.eventId(),
                delivery.eventType(),
                delivery.eventKey(),
                delivery.attempts(),
                requireNonNull(delivery.lastError()),
                requireNonNull(delivery.lastErrorAt()),
                requireNonNull(delivery.failedAt()),
                delivery.dueAt());
    }
}
