package dev.holdfast.inventory.strategy;

import dev.holdfast.inventory.InventoryRepository;
import dev.holdfast.inventory.lock.StockLock;
import java.util.Set;

/** One attempt under a lock outside the database, with {@code @Version} behind it. */
public final class DistributedLockStrategy extends OptimisticLockStrategy {
    private final StockLock lock;

    public DistributedLockStrategy(InventoryRepository inventory, StockLock lock) {
        super(inventory);
        this.lock = lock;
    }

    @Override
    public StockLock.LockHandle acquireLock(Set<Long> productIds) {
        return lock.acquire(productIds);
    }

    @Override
    public StockLock.LockHandle tryAcquireLock(Set<Long> productIds) {
        return lock.tryAcquire(productIds);
    }

    @Override
    public int getMaxOptimisticAttempts() {
        return 1;
    }
}
