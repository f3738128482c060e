package dev.holdfast.event.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.holdfast.event.feed.EventFeedRepository;
import dev.holdfast.platform.OperationName;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Prunes the events that are old, once every enabled receiver has them and no failed delivery refers to them. */
@Component
class EventRetentionJob {
    private static final int MAX_BATCHES_PER_RUN = 100;

    private final EventFeedRepository feed;
    private final SubscriptionRepository subscriptions;
    private final DeliveryRepository deliveries;
    private final Set<String> channels;
    private final Duration retention;
    private final TransactionTemplate transaction;
    private final Clock clock;

    EventRetentionJob(
            EventFeedRepository feed,
            SubscriptionRepository subscriptions,
            DeliveryRepository deliveries,
            List<DeliveryChannel> channels,
            EventProperties settings,
            TransactionTemplate transaction,
            Clock clock) {
        this.feed = feed;
        this.subscriptions = subscriptions;
        this.channels = channels.stream().map(DeliveryChannel::getName).collect(toSet());
        this.deliveries = deliveries;
        this.retention = settings.retention();
        this.transaction = transaction;
        this.clock = clock;
    }

    /** Returns whether prunable events remain for the next run, since the sequencer needs the same lock. */
    @Scheduled(initialDelay = 5, fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
    @OperationName("Retention.prune")
    boolean pruneEvents() {
        Instant cutoff = clock.instant().minus(retention);
        // Reading first avoids a write transaction when idle.
        if (deliveries.hasFailedBefore(cutoff)) {
            deliveries.deleteFailedBefore(cutoff);
        }
        boolean hasMore = feed.findEventTime(1).filter(cutoff::isAfter).isPresent()
                && getMinDeliveredPosition(cutoff) > feed.getBounds().prunedThrough();
        for (int batchIndex = 0; hasMore && batchIndex < MAX_BATCHES_PER_RUN; batchIndex++) {
            hasMore = requireNonNull(transaction.execute(status -> {
                // Locked first, so that no receiver is enabled between the read and the delete.
                feed.lockBounds();
                return feed.deleteOldestEvents(cutoff, getMinDeliveredPosition(cutoff));
            }));
        }
        return hasMore;
    }

    /** A channel that was taken out of the settings stops counting, once no instance has served it since the cutoff. */
    private long getMinDeliveredPosition(Instant cutoff) {
        long deliveredThrough = subscriptions.findEnabled().stream()
                .filter(subscription -> channels.contains(subscription.channel())
                        || subscription.dueAt().isAfter(cutoff))
                .mapToLong(deliveries::getCompletedThrough)
                .min()
                .orElse(Long.MAX_VALUE);
        // Read last, so that a delivery that fails meanwhile is seen by one of the queries.
        return Math.min(deliveredThrough, deliveries.findFirstFailedPosition().orElse(Long.MAX_VALUE) - 1);
    }
}
