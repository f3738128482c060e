package dev.holdfast.inventory.lock;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Locks each product by its id, first in this instance and then in Redis. While no other instance is active, a large set
 * or a rapid series of different sets escalates to one name, which is retained between batches. That name excludes only
 * another escalated lock, whose instance then locks by id, which this one notices. Until it does, the rows' versions
 * detect any overlap.
 */
final class RedisProductLock implements StockLock {
    private static final int MAX_UNESCALATED_PRODUCTS = 32;
    private static final List<Object> ALL_PRODUCTS = List.of("*");

    /** The lock is reentrant, so with one owner the escalated batches of an instance run in parallel. */
    private static final long ESCALATED_OWNER = 0;

    private static final Duration CONTENTION_WINDOW = Duration.ofSeconds(10);

    private record Release(Set<Long> productIds, long nanos) {}

    private final RedisStockLock redis;
    private final StockLock local = new LocalStockLock();
    private final StockLock escalated = new RetainingStockLock(_ -> lockAllProducts(), this::hasRecentContention);

    private volatile long contendedUntilNanos = System.nanoTime();
    private volatile Release lastRelease = new Release(Set.of(), System.nanoTime());

    RedisProductLock(RedisStockLock redis) {
        this.redis = redis;
    }

    @Override
    public LockHandle acquire(Set<Long> productIds) {
        return acquireBoth(productIds, true);
    }

    @Override
    public LockHandle tryAcquire(Set<Long> productIds) {
        return acquireBoth(productIds, false);
    }

    boolean hasRecentContention() {
        return System.nanoTime() - contendedUntilNanos < 0;
    }

    void recordContention() {
        contendedUntilNanos = System.nanoTime() + CONTENTION_WINDOW.toNanos();
    }

    private LockHandle acquireBoth(Set<Long> productIds, boolean mayWait) {
        long deadline = System.nanoTime() + ACQUIRE_TIMEOUT.toNanos();
        LockHandle localHandle = local.acquire(productIds);
        if (!localHandle.isExclusive() || productIds.isEmpty()) {
            return localHandle;
        }
        if (redis.isConnected() && shouldEscalate(productIds)) {
            LockHandle escalatedHandle = escalated.acquire(Set.of());
            if (escalatedHandle.isExclusive()) {
                return createHandle(productIds, () -> {
                    escalatedHandle.close();
                    localHandle.close();
                });
            }
            recordContention();
        }
        List<Object> members = productIds.stream().<Object>map(String::valueOf).toList();
        while (redis.isConnected()) {
            long owner = redis.createOwnerId();
            if (redis.tryLock(members, owner)) {
                // The next batch here waits for the unlock, or it would find its own lock taken. Callers do not.
                return createHandle(productIds, () -> redis.unlock(members, owner, localHandle.release()));
            }
            recordContention();
            Set<Long> contendedIds = mayWait ? Set.of() : redis.findRemotelyLocked(productIds);
            if (!contendedIds.isEmpty()) {
                localHandle.close();
                return new LockHandle(false, contendedIds, () -> {});
            }
            if (System.nanoTime() - deadline > 0) {
                break;
            }
            // Polling, because a waiter on this kind of lock can miss its wake-up.
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(200_000, 2_000_000));
        }
        return new LockHandle(false, localHandle.release());
    }

    /** A hot product stays locked by its id, since that is where two instances would collide. */
    private boolean shouldEscalate(Set<Long> productIds) {
        Release previous = lastRelease;
        boolean isRapidSeries = System.nanoTime() - previous.nanos() < RetainingStockLock.IDLE_TIMEOUT.toNanos()
                && !previous.productIds().containsAll(productIds);
        return (productIds.size() > MAX_UNESCALATED_PRODUCTS || isRapidSeries) && !hasRecentContention();
    }

    private LockHandle lockAllProducts() {
        return redis.tryLock(ALL_PRODUCTS, ESCALATED_OWNER)
                ? new LockHandle(true, () -> redis.unlock(ALL_PRODUCTS, ESCALATED_OWNER, () -> {}))
                : new LockHandle(false, () -> {});
    }

    private LockHandle createHandle(Set<Long> productIds, Runnable release) {
        return new LockHandle(true, () -> {
            lastRelease = new Release(productIds, System.nanoTime());
            release.run();
        });
    }
}
