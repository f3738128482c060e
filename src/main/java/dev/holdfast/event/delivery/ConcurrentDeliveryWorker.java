package dev.holdfast.event.delivery;

import static java.util.Objects.requireNonNull;

import dev.holdfast.event.feed.EventFeedRepository;
import dev.holdfast.event.feed.FeedEvent;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Leases a subscription, and delivers its events concurrently: one call for each event, in order for each event key. */
@Component
public class ConcurrentDeliveryWorker {
    private static final Logger log = LoggerFactory.getLogger(ConcurrentDeliveryWorker.class);
    private static final int PAGE_SIZE = 500;
    private static final int MAX_CACHED_EVENT_COUNT = 2 * PAGE_SIZE;
    private static final Duration FEED_POLL_INTERVAL = Duration.ofMillis(100);

    /** Bounds what a crash repeats, and how long a change by staff goes unnoticed. */
    private static final Duration CHECKPOINT_INTERVAL = Duration.ofSeconds(1);

    /** The destination of one subscription. Thread-safe. */
    public interface Receiver {
        boolean isSubscribedTo(FeedEvent event);

        void sendEvent(FeedEvent event) throws DeliveryException;
    }

    /**
     * A channel's limits for each subscription.
     *
     * @param maxAttempts the attempts after which an event can become a failed delivery
     */
    public record Options(DeliveryPolicy policy, int concurrency, int maxAttempts) {}

    private record CallResult(
            Delivery delivery, Instant eventTime, @Nullable DeliveryException failure) {}

    private final SubscriptionRepository subscriptions;
    private final DeliveryRepository deliveries;
    private final EventFeedRepository feed;
    private final TransactionTemplate transaction;
    private final Clock clock;
    private final Counter successCounter;
    private final Counter failureCounter;

    /** Platform threads, because during a sale a virtual thread waits for a carrier behind every order request. */
    private final ExecutorService callExecutor = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("delivery-call-", 0).daemon().factory());

    ConcurrentDeliveryWorker(
            SubscriptionRepository subscriptions,
            DeliveryRepository deliveries,
            EventFeedRepository feed,
            TransactionTemplate transaction,
            Clock clock,
            MeterRegistry meters) {
        this.subscriptions = subscriptions;
        this.deliveries = deliveries;
        this.feed = feed;
        this.transaction = transaction;
        this.clock = clock;
        successCounter = meters.counter("holdfast.webhook.calls", "outcome", "success");
        failureCounter = meters.counter("holdfast.webhook.calls", "outcome", "failure");
    }

    /** {@code receiverLoader} is called again at each checkpoint, and gives nothing once the receiver is deleted. */
    public void deliverPendingEvents(
            UUID id, Options options, Supplier<Optional<Receiver>> receiverLoader, BooleanSupplier isStopping) {
        UUID lease = UUID.randomUUID();
        long leasedAtNanos = System.nanoTime();
        subscriptions
                .acquireLease(id, lease, options.policy().getLeaseDuration())
                .ifPresent(state -> new Session(state, lease, leasedAtNanos, options, receiverLoader).run(isStopping));
    }

    /** The state of one lease. Its thread does all database work, and each call runs on another thread. */
    private final class Session {
        private final Subscription initialState;
        private final UUID lease;
        private final DeliveryPolicy policy;
        private final Supplier<Optional<Receiver>> receiverLoader;
        private final DeliveryScheduler scheduler;
        private final BlockingQueue<CallResult> results = new LinkedBlockingQueue<>();
        private final Map<Long, FeedEvent> eventCache = new HashMap<>();

        private long readThrough;
        private long leasedAtNanos;
        private long nextFeedPollNanos = System.nanoTime();
        private int unloggedFailureCount;

        /** The revision at which the stored deliveries were loaded. */
        private long loadedRevision = -1;

        Session(
                Subscription state,
                UUID lease,
                long leasedAtNanos,
                Options options,
                Supplier<Optional<Receiver>> receiverLoader) {
            this.initialState = state;
            this.lease = lease;
            this.leasedAtNanos = leasedAtNanos;
            this.policy = options.policy();
            this.receiverLoader = receiverLoader;
            scheduler = new DeliveryScheduler(state.health(), policy, options.concurrency(), options.maxAttempts());
            readThrough = state.deliveredThrough();
        }

        void run(BooleanSupplier isStopping) {
            try {
                loadStoredDeliveries(initialState.revision());
                Receiver receiver = receiverLoader.get().orElse(null);
                while (receiver != null && !isStopping.getAsBoolean()) {
                    boolean hasReadEvents = readFeed(receiver);
                    // A probe is chosen once all candidates are read.
                    if (!hasReadEvents || !scheduler.getHealth().isInOutage()) {
                        startCalls(receiver);
                    }
                    if (hasLeaseAge(CHECKPOINT_INTERVAL)) {
                        receiver = saveCheckpoint(false) ? receiverLoader.get().orElse(null) : null;
                    } else if (!hasReadEvents && !scheduler.hasCallsInFlight()) {
                        break;
                    }
                    recordResults(hasReadEvents || !scheduler.hasCallsInFlight() ? Duration.ZERO : FEED_POLL_INTERVAL);
                }
            } finally {
                // The lease outlasts these calls, so no other instance overtakes one of them.
                while (scheduler.hasCallsInFlight() && !Thread.currentThread().isInterrupted()) {
                    recordResults(FEED_POLL_INTERVAL);
                }
                saveCheckpoint(true);
            }
        }

        /** Returns whether it read any event. */
        private boolean readFeed(Receiver receiver) {
            Instant now = clock.instant();
            int limit = Math.min(PAGE_SIZE, scheduler.getDemand(now));
            if (limit == 0 || (scheduler.hasCallsInFlight() && System.nanoTime() - nextFeedPollNanos < 0)) {
                return false;
            }
            List<FeedEvent> events = feed.findEventsAfter(readThrough, limit);
            if (events.size() < limit) {
                nextFeedPollNanos = System.nanoTime() + FEED_POLL_INTERVAL.toNanos();
            }
            cacheEvents(events);
            for (FeedEvent event : events) {
                if (receiver.isSubscribedTo(event)) {
                    scheduler.addNew(Delivery.of(event, now));
                }
                readThrough = event.position();
            }
            return !events.isEmpty();
        }

        private void startCalls(Receiver receiver) {
            while (!hasLeaseAge(DeliveryPolicy.TIME_SLICE)) {
                Delivery delivery = scheduler.takeNext(clock.instant());
                if (delivery == null) {
                    return;
                }
                FeedEvent event;
                try {
                    event = findEvent(delivery.position());
                } catch (RuntimeException e) {
                    scheduler.putBack(delivery);
                    throw e;
                }
                if (event == null) {
                    log.error("Event {} was pruned before its delivery to {}", delivery.eventId(), initialState.id());
                    scheduler.discard(delivery);
                } else if (hasLeaseAge(DeliveryPolicy.TIME_SLICE)) {
                    scheduler.putBack(delivery);
                } else {
                    callExecutor.execute(() -> sendEvent(receiver, delivery, event));
                }
            }
        }

        private void sendEvent(Receiver receiver, Delivery delivery, FeedEvent event) {
            DeliveryException failure = new DeliveryException("Internal error");
            try {
                receiver.sendEvent(event);
                failure = null;
            } catch (DeliveryException e) {
                failure = e;
            } finally {
                results.add(new CallResult(delivery, event.at(), failure));
            }
        }

        private void recordResults(Duration timeout) {
            try {
                for (CallResult result = results.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
                        result != null;
                        result = results.poll()) {
                    recordResult(result);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("Interrupted while delivering to " + initialState.id(), e);
            }
        }

        private void recordResult(CallResult result) {
            DeliveryException failure = result.failure();
            if (failure == null) {
                successCounter.increment();
                scheduler.recordSuccess(result.delivery(), clock.instant());
                return;
            }
            failureCounter.increment();
            unloggedFailureCount++;
            if (scheduler.recordFailure(result.delivery(), result.eventTime(), failure, clock.instant())) {
                log.warn(
                        "Event {} is now a failed delivery of {} {}: {}",
                        result.delivery().eventId(),
                        initialState.channel(),
                        initialState.id(),
                        failure.getReason());
            }
        }

        /** Saves the position with the deliveries before it, and renews or releases the lease. False if the lease is lost. */
        private boolean saveCheckpoint(boolean releasesLease) {
            long startNanos = System.nanoTime();
            logFailures();
            boolean hasLease = requireNonNull(transaction.execute(_ -> writeCheckpoint(releasesLease)));
            scheduler.markSaved();
            // So that an event whose data was erased is not sent from memory.
            eventCache.clear();
            leasedAtNanos = startNanos;
            return hasLease;
        }

        private boolean writeCheckpoint(boolean releasesLease) {
            UUID id = initialState.id();
            Subscription state = subscriptions
                    .renewLease(id, lease, policy.getLeaseDuration())
                    .orElse(null);
            if (state == null) {
                return false;
            }
            deliveries.saveAll(id, scheduler.getUnsavedDeliveries());
            deliveries.deleteAll(id, scheduler.getObsoletePositions());
            loadStoredDeliveries(state.revision());
            Instant now = clock.instant();
            Instant dueAt = releasesLease ? DeliveryScheduler.getLater(now, scheduler.getPausedUntil()) : state.dueAt();
            subscriptions.saveProgress(
                    state.withProgress(readThrough, dueAt, scheduler.findRetryAt(now), scheduler.getHealth()),
                    lease,
                    releasesLease);
            return true;
        }

        private void loadStoredDeliveries(long revision) {
            if (revision != loadedRevision) {
                deliveries.findPending(initialState.id()).forEach(scheduler::addStored);
                loadedRevision = revision;
            }
        }

        private void logFailures() {
            if (unloggedFailureCount > 0) {
                ReceiverHealth health = scheduler.getHealth();
                log.warn(
                        "Delivery to {} {} failed in {} calls{}: {}",
                        initialState.channel(),
                        initialState.id(),
                        unloggedFailureCount,
                        health.isEnabled() ? "" : ", and it is now disabled",
                        health.lastError());
                unloggedFailureCount = 0;
            }
        }

        private @Nullable FeedEvent findEvent(long position) {
            if (!eventCache.containsKey(position)) {
                cacheEvents(feed.findEventsAfter(position - 1, PAGE_SIZE));
            }
            return eventCache.get(position);
        }

        private void cacheEvents(List<FeedEvent> events) {
            if (eventCache.size() > MAX_CACHED_EVENT_COUNT) {
                eventCache.clear();
            }
            events.forEach(event -> eventCache.put(event.position(), event));
        }

        private boolean hasLeaseAge(Duration age) {
            return System.nanoTime() - leasedAtNanos >= age.toNanos();
        }
    }
}
