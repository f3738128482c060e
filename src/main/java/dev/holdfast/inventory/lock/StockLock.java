package dev.holdfast.inventory.lock;

import java.time.Duration;
import java.util.Set;

/** Best-effort mutual exclusion of transactions on the same products. It never fails, and never waits for long. */
public interface StockLock {
    Duration ACQUIRE_TIMEOUT = Duration.ofMillis(250);

    LockHandle acquire(Set<Long> productIds);

    /** Does not wait for another instance, but returns a handle with {@code contendedIds}, which holds nothing. */
    default LockHandle tryAcquire(Set<Long> productIds) {
        return acquire(productIds);
    }

    /**
     * Releases the lock when it is closed.
     *
     * @param isExclusive false if the lock could not be acquired, so that others may be working on the same rows
     * @param contendedIds the products that another instance had locked
     */
    record LockHandle(boolean isExclusive, Set<Long> contendedIds, Runnable release) implements AutoCloseable {
        public LockHandle(boolean isExclusive, Runnable release) {
            this(isExclusive, Set.of(), release);
        }

        @Override
        public void close() {
            release.run();
        }
    }
}
