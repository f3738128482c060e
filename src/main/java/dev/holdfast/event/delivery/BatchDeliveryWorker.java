package dev.holdfast.event.delivery;

import dev.holdfast.event.feed.EventFeedRepository;
import dev.holdfast.event.feed.FeedEvent;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Leases a subscription, delivers its events in batches and in feed order, and saves its position. */
@Component
public class BatchDeliveryWorker {
    private static final Logger log = LoggerFactory.getLogger(BatchDeliveryWorker.class);
    private static final int BATCH_SIZE = 500;

    public interface BatchSender {
        /** Returns once all of the events have been accepted. */
        void sendEvents(List<FeedEvent> events) throws DeliveryException;
    }

    private final SubscriptionRepository subscriptions;
    private final EventFeedRepository feed;
    private final Clock clock;

    BatchDeliveryWorker(SubscriptionRepository subscriptions, EventFeedRepository feed, Clock clock) {
        this.subscriptions = subscriptions;
        this.feed = feed;
        this.clock = clock;
    }

    public void deliverPendingEvents(UUID id, DeliveryPolicy policy, BatchSender sender, BooleanSupplier isStopping) {
        boolean hasBacklog = true;
        while (hasBacklog && !isStopping.getAsBoolean()) {
            hasBacklog = deliverForTimeSlice(id, policy, sender);
        }
    }

    /** Returns whether events remain after the time slice. */
    private boolean deliverForTimeSlice(UUID id, DeliveryPolicy policy, BatchSender sender) {
        long deadline = System.nanoTime() + DeliveryPolicy.TIME_SLICE.toNanos();
        UUID lease = UUID.randomUUID();
        Subscription state =
                subscriptions.acquireLease(id, lease, policy.getLeaseDuration()).orElse(null);
        if (state == null) {
            return false;
        }
        // The lease must be released even if nothing is delivered.
        state = state.withProgress(state.deliveredThrough(), clock.instant(), null, state.health());
        try {
            for (List<FeedEvent> events = readNextBatch(state); !events.isEmpty(); events = readNextBatch(state)) {
                if (System.nanoTime() - deadline > 0) {
                    return true;
                }
                sender.sendEvents(events);
                Instant now = clock.instant();
                state = state.withProgress(
                        events.getLast().position(), now, null, state.health().withSuccess(now));
                if (events.size() < BATCH_SIZE) {
                    break;
                }
            }
        } catch (DeliveryException failure) {
            Instant now = clock.instant();
            state = state.withProgress(
                    state.deliveredThrough(),
                    now.plus(policy.computeBackoff(state.health().failures())),
                    null,
                    state.health().withFailure(failure, false, policy, now));
            log.warn("Delivery to {} {} failed: {}", state.channel(), id, failure.getReason());
        } finally {
            subscriptions.saveProgress(state, lease, true);
        }
        return false;
    }

    private List<FeedEvent> readNextBatch(Subscription state) {
        long prunedCount = feed.getBounds().prunedThrough() - state.deliveredThrough();
        if (prunedCount > 0) {
            log.error(
                    "{} events were pruned while {} was not configured, and are skipped", prunedCount, state.channel());
        }
        return feed.findEventsAfter(state.deliveredThrough() + Math.max(0, prunedCount), BATCH_SIZE);
    }
}
