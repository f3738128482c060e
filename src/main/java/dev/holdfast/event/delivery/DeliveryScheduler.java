package dev.holdfast.event.delivery;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.event.delivery.DeliveryException.Kind;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which event one receiver gets next, and what follows from each result. It does no I/O, and is not thread-safe. */
final class DeliveryScheduler {
    /** Bounds the memory of a subscription. The feed is not read further while this many deliveries are pending. */
    static final int MAX_PENDING_COUNT = 10_000;

    private final DeliveryQueue queue = new DeliveryQueue();
    private final Map<Long, Delivery> unsavedDeliveries = new HashMap<>();
    private final Set<Long> storedPositions = new HashSet<>();
    private final Set<Long> obsoletePositions = new HashSet<>();
    private final DeliveryPolicy policy;
    private final int concurrency;
    private final int maxAttempts;

    private ReceiverHealth health;
    private Instant throttledUntil = Instant.MIN;
    private Instant outageBackoffUntil = Instant.MIN;
    private int inFlightCount;
    private boolean isProbing;

    DeliveryScheduler(ReceiverHealth health, DeliveryPolicy policy, int concurrency, int maxAttempts) {
        this.health = health;
        this.policy = policy;
        this.concurrency = concurrency;
        this.maxAttempts = maxAttempts;
    }

    void addNew(Delivery delivery) {
        queue.put(delivery);
        unsavedDeliveries.put(delivery.position(), delivery);
    }

    void addStored(Delivery delivery) {
        queue.put(delivery);
        storedPositions.add(delivery.position());
    }

    /** How many events to read from the feed now. A probe is chosen among as many as fit. */
    int getDemand(Instant now) {
        return canStartCall(now) && (health.isInOutage() || !queue.hasDue(now))
                ? Math.max(0, MAX_PENDING_COUNT - queue.getSize())
                : 0;
    }

    /** Null if no call may start now. The delivery is in flight until the caller reports its result. */
    @Nullable
    Delivery takeNext(Instant now) {
        if (!canStartCall(now) || !queue.hasDue(now)) {
            return null;
        }
        inFlightCount++;
        isProbing = health.isInOutage();
        return isProbing ? queue.takeProbe(now) : queue.takeNext();
    }

    /** For a delivery that was taken but not attempted. */
    void putBack(Delivery delivery) {
        inFlightCount--;
        queue.reschedule(delivery);
    }

    void recordSuccess(Delivery delivery, Instant now) {
        health = health.withSuccess(now);
        outageBackoffUntil = Instant.MIN;
        discard(delivery);
    }

    void discard(Delivery delivery) {
        inFlightCount--;
        queue.complete(delivery);
        unsavedDeliveries.remove(delivery.position());
        if (storedPositions.remove(delivery.position())) {
            obsoletePositions.add(delivery.position());
        }
    }

    /** Returns whether it is now a failed delivery. */
    boolean recordFailure(Delivery delivery, Instant eventTime, DeliveryException failure, Instant now) {
        inFlightCount--;
        // Calls that were in flight when an outage began do not lengthen its backoff.
        health = health.withFailure(failure, health.isInOutage() ? isProbing : delivery.attempts() == 0, policy, now);
        if (health.isInOutage()) {
            outageBackoffUntil =
                    now.plus(policy.computeBackoff(health.failedEventCount() - ReceiverHealth.OUTAGE_THRESHOLD));
        }
        boolean isFinal = isFinalFailure(delivery, eventTime, failure);
        Instant retryAt =
                getLater(now.plus(policy.computeBackoff(delivery.attempts())), now.plus(failure.getRetryAfter()));
        if (failure.getKind() == Kind.THROTTLED) {
            throttledUntil = getLater(throttledUntil, retryAt);
        }
        Delivery updated;
        if (isFinal) {
            updated = delivery.withFinalFailure(failure.getReason(), now);
            queue.complete(delivery);
        } else {
            updated = delivery.withRetry(failure.getReason(), now, retryAt);
            queue.reschedule(updated);
        }
        unsavedDeliveries.put(updated.position(), updated);
        return isFinal;
    }

    /** An event is given up only on evidence that the receiver accepts others, so that an outage drops nothing. */
    private boolean isFinalFailure(Delivery delivery, Instant eventTime, DeliveryException failure) {
        if (failure.getKind() == Kind.THROTTLED) {
            return false;
        }
        // A resent delivery gets one attempt.
        if (delivery.failedAt() != null) {
            return true;
        }
        Instant evidenceSince =
                failure.getKind() == Kind.REJECTED ? eventTime : requireNonNullElse(delivery.lastErrorAt(), eventTime);
        return delivery.attempts() + 1 >= maxAttempts
                && !health.isInOutage()
                && health.hasSucceededSince(evidenceSince);
    }

    private boolean canStartCall(Instant now) {
        return health.isEnabled()
                && !now.isBefore(getPausedUntil())
                && inFlightCount < (health.isInOutage() ? 1 : concurrency);
    }

    boolean hasCallsInFlight() {
        return inFlightCount > 0;
    }

    ReceiverHealth getHealth() {
        return health;
    }

    /** No call starts before this time. */
    Instant getPausedUntil() {
        return getLater(throttledUntil, outageBackoffUntil);
    }

    /** When to resume the pending deliveries, also after a crash. Null if there are none. */
    @Nullable
    Instant findRetryAt(Instant now) {
        return queue.getSize() == 0
                ? null
                : getLater(getPausedUntil(), hasCallsInFlight() ? now : requireNonNullElse(queue.findNextDueAt(), now));
    }

    Collection<Delivery> getUnsavedDeliveries() {
        return unsavedDeliveries.values();
    }

    /** Of the stored deliveries that have since succeeded. */
    Collection<Long> getObsoletePositions() {
        return obsoletePositions;
    }

    void markSaved() {
        for (Delivery delivery : unsavedDeliveries.values()) {
            if (delivery.dueAt() == null) {
                storedPositions.remove(delivery.position());
            } else {
                storedPositions.add(delivery.position());
            }
        }
        unsavedDeliveries.clear();
        obsoletePositions.clear();
    }

    static Instant getLater(Instant first, Instant second) {
        return first.isAfter(second) ? first : second;
    }
}
