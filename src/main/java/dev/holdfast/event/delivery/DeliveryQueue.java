package dev.holdfast.event.delivery;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One subscription's pending deliveries, in a FIFO queue for each event key. Only the head of a queue can be taken, and
 * it stays the head until it is completed. Not thread-safe.
 */
final class DeliveryQueue {
    private final Map<Long, Delivery> byPosition = new HashMap<>();
    private final Map<String, Deque<Long>> positionsByKey = new HashMap<>();

    /** The heads that are not in flight. */
    private final NavigableSet<Delivery> idleHeads =
            new TreeSet<>(Comparator.comparing(DeliveryQueue::getDueAt).thenComparingLong(Delivery::position));

    /** Appends a delivery to the queue of its key, or replaces the one with its position. */
    void put(Delivery delivery) {
        Delivery previous = byPosition.put(delivery.position(), delivery);
        if (previous == null) {
            Deque<Long> positions = positionsByKey.computeIfAbsent(delivery.eventKey(), _ -> new ArrayDeque<>(2));
            positions.add(delivery.position());
            if (positions.size() == 1) {
                idleHeads.add(delivery);
            }
        } else if (idleHeads.remove(previous)) {
            idleHeads.add(delivery);
        }
    }

    int getSize() {
        return byPosition.size();
    }

    /** When the first head that is not in flight is due. */
    @Nullable
    Instant findNextDueAt() {
        return idleHeads.isEmpty() ? null : getDueAt(idleHeads.first());
    }

    boolean hasDue(Instant now) {
        return !idleHeads.isEmpty() && !getDueAt(idleHeads.first()).isAfter(now);
    }

    /** The head that has been due the longest. Requires {@link #hasDue}. */
    Delivery takeNext() {
        return idleHeads.removeFirst();
    }

    /** The due head that is least like those that failed: the newest with the fewest attempts. Requires {@link #hasDue}. */
    Delivery takeProbe(Instant now) {
        Delivery probe = idleHeads.stream()
                .takeWhile(head -> !getDueAt(head).isAfter(now))
                .min(Comparator.comparingInt(Delivery::attempts).thenComparingLong(head -> -head.position()))
                .orElseThrow();
        idleHeads.remove(probe);
        return probe;
    }

    /** Returns a taken delivery to the head of its queue. */
    void reschedule(Delivery delivery) {
        byPosition.put(delivery.position(), delivery);
        idleHeads.add(delivery);
    }

    /** Removes a taken delivery, which releases the next one of its key. */
    void complete(Delivery delivery) {
        byPosition.remove(delivery.position());
        Deque<Long> positions = requireNonNull(positionsByKey.get(delivery.eventKey()));
        positions.removeFirst();
        if (positions.isEmpty()) {
            positionsByKey.remove(delivery.eventKey());
        } else {
            idleHeads.add(requireNonNull(byPosition.get(positions.getFirst())));
        }
    }

    private static Instant getDueAt(Delivery delivery) {
        return requireNonNull(delivery.dueAt());
    }
}
