package dev.holdfast.event.delivery;

import dev.holdfast.event.feed.FeedEvent;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An event that one receiver has not accepted yet. The event's data stays in the outbox.
 *
 * @param dueAt the earliest time of the next attempt, or null if there will be none
 * @param failedAt when it became a failed delivery
 */
public record Delivery(
        long position,
        String eventId,
        String eventType,
        String eventKey,
        int attempts,
        @Nullable Instant dueAt,
        @Nullable String lastError,
        @Nullable Instant lastErrorAt,
        @Nullable Instant failedAt) {
    static Delivery of(FeedEvent event, Instant now) {
        return new Delivery(event.position(), event.getId(), event.type(), event.key(), 0, now, null, null, null);
    }

    Delivery withRetry(String error, Instant now, Instant retryAt) {
        return new Delivery(position, eventId, eventType, eventKey, attempts + 1, retryAt, error, now, failedAt);
    }

    Delivery withFinalFailure(String error, Instant now) {
        return new Delivery(
                position,
                eventId,
                eventType,
                eventKey,
                attempts + 1,
                null,
                error,
                now,
                failedAt == null ? now : failedAt);
    }
}
