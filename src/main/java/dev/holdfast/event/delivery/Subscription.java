package dev.holdfast.event.delivery;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One receiver's feed position and failure state.
 *
 * @param deliveredThrough each event up to this position is delivered, or is stored as a {@link Delivery}
 * @param dueAt the end of the lease, or of a pause of all calls
 * @param retryAt when the first pending {@link Delivery} is due
 * @param revision incremented when staff reschedule deliveries
 */
public record Subscription(
        UUID id,
        String channel,
        long deliveredThrough,
        Instant dueAt,
        @Nullable Instant retryAt,
        long revision,
        ReceiverHealth health) {
    Subscription withProgress(long position, Instant newDueAt, @Nullable Instant newRetryAt, ReceiverHealth newHealth) {
        return new Subscription(id, channel, position, newDueAt, newRetryAt, revision, newHealth);
    }
}
