package dev.holdfast.order.batch;

import static java.util.stream.Collectors.toSet;

import dev.holdfast.order.OrderRepository;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.command.OrderCommand;
import dev.holdfast.order.limit.CustomerRepository;
import dev.holdfast.platform.error.ApiException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Keeps one externally locked row from stalling every batch. After a lock timeout, the commands that need the row wait
 * here, outside any transaction, until it is unlocked or {@link #BLOCKED_COMMAND_TIMEOUT} has passed.
 */
final class BlockedCommandQueue implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(BlockedCommandQueue.class);
    private static final Duration BLOCKED_COMMAND_TIMEOUT = Duration.ofSeconds(3);

    /** The rows of one table that are known to be locked. */
    private record LockedRows<K>(Set<K> keys, UnaryOperator<Set<K>> findLocked) {
        LockedRows(UnaryOperator<Set<K>> findLocked) {
            this(ConcurrentHashMap.newKeySet(), findLocked);
        }

        Set<K> addIfLocked(Set<K> candidates) {
            Set<K> locked = candidates.isEmpty() ? Set.of() : findLocked.apply(candidates);
            keys.addAll(locked);
            return locked;
        }

        void removeUnlocked() {
            Set<K> unlocked = new HashSet<>(keys);
            if (!unlocked.isEmpty()) {
                unlocked.removeAll(findLocked.apply(unlocked));
                keys.removeAll(unlocked);
            }
        }
    }

    private final LockedRows<Long> products;
    private final LockedRows<UUID> orders;
    private final LockedRows<String> customers;
    private final Set<Long> probedProductIds = ConcurrentHashMap.newKeySet();
    private final Queue<QueuedCommand> deferred = new ConcurrentLinkedQueue<>();
    private final Consumer<QueuedCommand> resubmit;

    /** Not Spring's scheduler, which stops at SIGTERM while requests still wait for their rows. */
    private final ScheduledExecutorService poller =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("blocked-commands-"));

    BlockedCommandQueue(
            ProductPort products,
            OrderRepository orders,
            CustomerRepository customers,
            Consumer<QueuedCommand> resubmit) {
        this.products = new LockedRows<>(products::findLockedProductIds);
        this.orders = new LockedRows<>(orders::findLockedIds);
        this.customers = new LockedRows<>(customers::findLockedIds);
        this.resubmit = resubmit;
        var _ = poller.scheduleWithFixedDelay(this::resumeUnblockedCommands, 50, 50, TimeUnit.MILLISECONDS);
    }

    /** Finds out which of the batch's rows are locked. */
    void recordLockTimeout(CommandBatch batch, RuntimeException timeout) {
        Set<Long> productIds = products.addIfLocked(batch.getProductIds());
        Set<UUID> orderIds = orders.addIfLocked(batch.getOrderIds());
        Set<String> customerIds = customers.addIfLocked(batch.filterCommands(OrderCommand.Place.class).stream()
                .map(OrderCommand.Place::customerId)
                .collect(toSet()));
        log.warn(
                "Timed out on a lock. Locked now: the stock of products {}, orders {}, and {} customers",
                productIds,
                orderIds,
                customerIds.size());
        if (productIds.isEmpty() && orderIds.isEmpty() && customerIds.isEmpty()) {
            // The lock has just been released, or is not a row lock. The commands' age bounds the retries.
            batch.commands().stream().filter(BlockedCommandQueue::hasTimedOut).forEach(queued -> queued.fail(timeout));
        }
    }

    /** Returns the commands that can run now. */
    CommandBatch deferBlockedCommands(CommandBatch batch) {
        probeProductLocks(batch);
        List<QueuedCommand> runnable = new ArrayList<>(batch.commands().size());
        for (QueuedCommand queued : batch.commands()) {
            if (!queued.isDone()) {
                (isBlocked(queued) ? deferred : runnable).add(queued);
            }
        }
        return new CommandBatch(runnable);
    }

    /**
     * While any product is blocked, probes each other product before its first use. Otherwise every locked row would
     * cost a batch one lock wait timeout. It does so only then, because a busy product is often locked too.
     */
    private void probeProductLocks(CommandBatch batch) {
        if (products.keys().isEmpty()) {
            probedProductIds.clear();
            return;
        }
        Set<Long> productIds = batch.getProductIds();
        productIds.removeAll(probedProductIds);
        products.addIfLocked(productIds);
        probedProductIds.addAll(productIds);
    }

    private void resumeUnblockedCommands() {
        try {
            List.of(products, orders, customers).forEach(LockedRows::removeUnlocked);
        } catch (RuntimeException e) {
            log.debug("Could not probe the locked rows", e);
        }
        for (Iterator<QueuedCommand> iterator = deferred.iterator(); iterator.hasNext(); ) {
            QueuedCommand queued = iterator.next();
            if (!isBlocked(queued)) {
                iterator.remove();
                resubmit.accept(queued);
            } else if (hasTimedOut(queued)) {
                iterator.remove();
                queued.fail(ApiException.busy("Another transaction has locked a row that this request needs for "
                        + BLOCKED_COMMAND_TIMEOUT.toMillis() + " ms."));
            }
        }
    }

    private boolean isBlocked(QueuedCommand queued) {
        return (!products.keys().isEmpty() && !Collections.disjoint(products.keys(), queued.getProductIds()))
                || switch (queued.getCommand()) {
                    case OrderCommand.Place place -> customers.keys().contains(place.customerId());
                    case OrderCommand.Update update -> orders.keys().contains(update.orderId());
                };
    }

    private static boolean hasTimedOut(QueuedCommand queued) {
        return queued.getWaitTime().compareTo(BLOCKED_COMMAND_TIMEOUT) > 0;
    }

    @Override
    public void close() {
        poller.shutdown();
    }
}
