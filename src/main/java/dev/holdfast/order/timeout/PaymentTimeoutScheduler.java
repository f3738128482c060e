package dev.holdfast.order.timeout;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdfast.order.batch.OrderBatchProcessor;
import dev.holdfast.order.command.OrderCommand;
import dev.holdfast.order.query.OrderQueryRepository;
import dev.holdfast.platform.OperationName;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Gatherers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Cancels orders that are unpaid at their deadline, which releases their stock. Deadlines are in the database, so a
 * restart loses none. Every instance runs this, and an order's version lets only one of them cancel it.
 */
@Component
class PaymentTimeoutScheduler {
    private static final Logger log = LoggerFactory.getLogger(PaymentTimeoutScheduler.class);
    private static final int BATCH_SIZE = 500;
    private static final int QUERY_LIMIT = 20_000;
    private static final Duration RETRY_DELAY = Duration.ofSeconds(5);

    private final OrderQueryRepository orders;
    private final OrderBatchProcessor processor;
    private final Clock clock;
    private final Counter failures;

    /** Orders that are queued or have just failed. Skipping them keeps one failing order from blocking the rest. */
    private final Cache<UUID, Boolean> submittedIds = Caffeine.newBuilder()
            .expireAfterWrite(RETRY_DELAY)
            .maximumSize(200_000)
            .build();

    /** Keeps a slow database from filling the queue. An order that gets no permit is found again by the next run. */
    private final Semaphore inFlightPermits = new Semaphore(4 * BATCH_SIZE);

    PaymentTimeoutScheduler(
            OrderQueryRepository orders, OrderBatchProcessor processor, Clock clock, MeterRegistry meters) {
        this.orders = orders;
        this.processor = processor;
        this.clock = clock;
        this.failures = meters.counter("holdfast.timeout.failures");
    }

    @Scheduled(fixedDelay = 250)
    @OperationName("PaymentTimeout.cancelOverdueOrders")
    void cancelExpiredOrders() {
        Instant now = clock.instant();
        var expired = orders.findExpired(now, null, QUERY_LIMIT);
        while (!expired.isEmpty()) {
            cancelOrders(
                    expired.stream().map(OrderQueryRepository.ExpiredOrder::id).toList());
            expired =
                    expired.size() < QUERY_LIMIT ? List.of() : orders.findExpired(now, expired.getLast(), QUERY_LIMIT);
        }
    }

    /** Each instance shuffles the batches of a backlog, so that instances share the work instead of repeating it. */
    private void cancelOrders(List<UUID> ids) {
        List<List<UUID>> batches = new ArrayList<>(
                ids.stream().gather(Gatherers.windowFixed(BATCH_SIZE)).toList());
        Collections.shuffle(batches);
        for (List<UUID> batch : batches) {
            awaitFreePermits(batch.size());
            CompletableFuture<?>[] completions = orders.findUnpaidIds(batch).stream()
                    .filter(id -> submittedIds.getIfPresent(id) == null && inFlightPermits.tryAcquire())
                    .map(this::submitExpiry)
                    .toArray(CompletableFuture<?>[]::new);
            // The short wait leaves blocked orders behind.
            CompletableFuture.allOf(completions)
                    .completeOnTimeout(null, 500, TimeUnit.MILLISECONDS)
                    .join();
        }
    }

    private void awaitFreePermits(int permitCount) {
        try {
            if (inFlightPermits.tryAcquire(permitCount, RETRY_DELAY.toMillis(), TimeUnit.MILLISECONDS)) {
                inFlightPermits.release(permitCount);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private CompletableFuture<Void> submitExpiry(UUID id) {
        submittedIds.put(id, true);
        return processor.submit(new OrderCommand.Expire(id)).whenComplete(failure -> {
            inFlightPermits.release();
            if (failure == null) {
                submittedIds.invalidate(id);
            } else {
                failures.increment();
                log.error("Order {} has expired but could not be cancelled: {}", id, failure.toString());
            }
        });
    }
}
