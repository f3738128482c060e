package dev.holdfast.inventory.lock;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Retains a lock between transactions while they need the same products and there is no contention. In a sale
 * that saves most batches two round trips to Redis.
 */
final class RetainingStockLock implements StockLock {
    /** An older lock is released, so that another instance can acquire it within {@link #ACQUIRE_TIMEOUT}. */
    static final Duration MAX_RETENTION = Duration.ofMillis(50);

    /** A lock that no transaction has used for this long is released. */
    static final Duration IDLE_TIMEOUT = Duration.ofMillis(5);

    private static final Executor DELAYED_RELEASE_EXECUTOR =
            CompletableFuture.delayedExecutor(IDLE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS, Runnable::run);

    private record RetainedLock(LockHandle handle, Set<Long> productIds, long sinceNanos) {
        boolean isExpired(long nowNanos) {
            return nowNanos - sinceNanos > MAX_RETENTION.toNanos();
        }
    }

    private final LongSupplier nanoTimer;
    private final Executor delayedReleaseExecutor;
    private final StockLock lock;
    private final BooleanSupplier hasRemoteContention;
    private final AtomicInteger localWaiterCount = new AtomicInteger();
    /** The thread that removes the lock from this reference must use it or release it. */
    private final AtomicReference<@Nullable RetainedLock> idleLock = new AtomicReference<>();

    private volatile Set<Long> lastLockedIds = Set.of();

    RetainingStockLock(StockLock lock, BooleanSupplier hasRemoteContention) {
        this(lock, hasRemoteContention, System::nanoTime, DELAYED_RELEASE_EXECUTOR);
    }

    RetainingStockLock(
            StockLock lock,
            BooleanSupplier hasRemoteContention,
            LongSupplier nanoTimer,
            Executor delayedReleaseExecutor) {
        this.nanoTimer = nanoTimer;
        this.delayedReleaseExecutor = delayedReleaseExecutor;
        this.lock = lock;
        this.hasRemoteContention = hasRemoteContention;
    }

    @Override
    public LockHandle acquire(Set<Long> productIds) {
        return reuseOrAcquire(productIds, lock);
    }

    @Override
    public LockHandle tryAcquire(Set<Long> productIds) {
        return reuseOrAcquire(productIds, lock::tryAcquire);
    }

    private LockHandle reuseOrAcquire(Set<Long> productIds, StockLock delegate) {
        RetainedLock previousLock = idleLock.getAndSet(null);
        if (previousLock != null
                && previousLock.productIds().containsAll(productIds)
                && !previousLock.isExpired(nanoTimer.getAsLong())) {
            return new LockHandle(true, () -> retainOrRelease(previousLock));
        }
        releaseLock(previousLock);
        boolean isRepeated = lastLockedIds.containsAll(productIds);
        lastLockedIds = productIds;
        LockHandle handle = acquireDelegate(productIds, delegate);
        RetainedLock newLock = new RetainedLock(handle, productIds, nanoTimer.getAsLong());
        return isRepeated && handle.isExclusive() ? new LockHandle(true, () -> retainOrRelease(newLock)) : handle;
    }

    private LockHandle acquireDelegate(Set<Long> productIds, StockLock delegate) {
        localWaiterCount.incrementAndGet();
        try {
            return delegate.acquire(productIds);
        } finally {
            localWaiterCount.decrementAndGet();
        }
    }

    private void retainOrRelease(RetainedLock retainedLock) {
        if (retainedLock.isExpired(nanoTimer.getAsLong())
                || localWaiterCount.get() > 0
                || hasRemoteContention.getAsBoolean()) {
            releaseLock(retainedLock);
            return;
        }
        releaseLock(idleLock.getAndSet(retainedLock));
        delayedReleaseExecutor.execute(() -> {
            if (idleLock.compareAndSet(retainedLock, null)) {
                releaseLock(retainedLock);
            }
        });
    }

    private static void releaseLock(@Nullable RetainedLock retainedLock) {
        if (retainedLock != null) {
            retainedLock.handle().close();
        }
    }
}
