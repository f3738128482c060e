package dev.holdfast.order.batch;

import dev.holdfast.platform.batch.BatchQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The commands that no worker is running, in arrival order. It is not thread-safe. */
final class WaitingCommands {
    /** A command that has been deferred for this long waits for its lock, and then for its rows, so that it cannot starve. */
    static final Duration MAX_DEFERRAL = Duration.ofMillis(100);

    private final List<QueuedCommand> commands = new ArrayList<>();
    private long nextSequence;

    void addArrivals(List<QueuedCommand> arrivals) {
        for (QueuedCommand queued : arrivals) {
            queued.sequence = nextSequence++;
            commands.add(queued);
        }
    }

    /** Puts a batch back in its commands' places, because another instance has locked {@code contendedIds}. */
    void restoreBatch(List<QueuedCommand> batch, Set<Long> contendedIds, long nowNanos) {
        for (QueuedCommand queued : batch) {
            if (queued.deferredSinceNanos == null && !Collections.disjoint(contendedIds, queued.getProductIds())) {
                queued.deferredSinceNanos = nowNanos;
            }
        }
        commands.addAll(batch);
        commands.sort(Comparator.comparingLong(queued -> queued.sequence));
    }

    /**
     * Removes the commands that need none of {@code busyIds}, nor a product of an earlier command that stays. If the first
     * of them is overdue, the batch has only its products, so that no other product waits for the lock with it.
     */
    List<QueuedCommand> removeBatch(Set<Long> busyIds, int maxCount, long nowNanos) {
        commands.removeIf(QueuedCommand::isDone);
        Set<Long> blockedIds = new HashSet<>(busyIds);
        List<QueuedCommand> batch = new ArrayList<>();
        List<QueuedCommand> remaining = new ArrayList<>();
        int weight = 0;
        for (QueuedCommand queued : commands) {
            Set<Long> productIds = queued.getProductIds();
            boolean fits = batch.isEmpty()
                    || (batch.size() < maxCount
                            && weight + productIds.size() <= BatchQueue.MAX_BATCH_WEIGHT
                            && (!batch.getFirst().isOverdue
                                    || batch.getFirst().getProductIds().containsAll(productIds)));
            if (fits && (blockedIds.isEmpty() || Collections.disjoint(blockedIds, productIds))) {
                queued.isOverdue = batch.isEmpty()
                        && queued.deferredSinceNanos != null
                        && nowNanos - queued.deferredSinceNanos > MAX_DEFERRAL.toNanos();
                batch.add(queued);
                weight += productIds.size();
            } else {
                blockedIds.addAll(productIds);
                remaining.add(queued);
            }
        }
        commands.clear();
        commands.addAll(remaining);
        return batch;
    }

    int getCount() {
        return commands.size();
    }
}
