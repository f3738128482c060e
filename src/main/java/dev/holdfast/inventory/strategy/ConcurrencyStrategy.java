package dev.holdfast.inventory.strategy;

import dev.holdfast.inventory.InventoryUnitOfWork;
import dev.holdfast.inventory.StockAccessRequest;
import dev.holdfast.inventory.lock.StockLock;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * How a transaction keeps concurrent writers from selling the same units. Order rules, the ledger and events do not
 * depend on it. When its own attempts fail, {@link PessimisticLockStrategy} takes over. That is correct whatever other
 * instances do, so they need not use the same strategy.
 */
public interface ConcurrencyStrategy {
    /** Held around the transaction and its retries. */
    default StockLock.LockHandle acquireLock(Set<Long> productIds) {
        return new StockLock.LockHandle(true, () -> {});
    }

    /** The same, without waiting for another instance. See {@link StockLock#tryAcquire}. */
    default StockLock.LockHandle tryAcquireLock(Set<Long> productIds) {
        return acquireLock(productIds);
    }

    /** How often it tries without locking the rows. */
    int getMaxOptimisticAttempts();

    /** Runs between two of its attempts, outside any transaction. By default, a random exponential backoff. */
    default void beforeRetry(StockAccessRequest access, int failedAttempts) {
        LockSupport.parkNanos(
                ThreadLocalRandom.current().nextLong(TimeUnit.MILLISECONDS.toNanos(2L << failedAttempts)));
    }

    /** Throws {@link StockStateConflictException} if this attempt cannot succeed. */
    InventoryUnitOfWork loadStock(StockAccessRequest access);

    void saveStock(InventoryUnitOfWork stock, StockAccessRequest access);
}
