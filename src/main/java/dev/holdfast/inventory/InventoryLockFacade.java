package dev.holdfast.inventory;

import dev.holdfast.inventory.lock.StockLock;
import dev.holdfast.inventory.strategy.ConcurrencyStrategy;
import dev.holdfast.inventory.strategy.PessimisticLockStrategy;
import dev.holdfast.inventory.strategy.StockUnitRepository;
import dev.holdfast.platform.jdbc.SqlErrorCategory;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/**
 * The only way to change stock: lock, run the transaction, commit, and only then unlock. It also owns the retries. The
 * lock only reduces contention. Without it a version conflict shows, and the transaction runs again with its rows locked.
 */
@Component
public class InventoryLockFacade {
    private static final int MAX_PESSIMISTIC_ATTEMPTS = 8;

    private final ConcurrencyStrategy strategy;
    private final PessimisticLockStrategy fallback;
    private final InventoryService service;
    private final Counter conflicts;
    private final Counter lockFallbacks;
    private final Timer lockWait;

    InventoryLockFacade(
            ConcurrencyStrategy strategy,
            InventoryRepository inventory,
            StockUnitRepository units,
            InventoryService service,
            MeterRegistry meters) {
        this.strategy = strategy;
        this.fallback = new PessimisticLockStrategy(inventory, units);
        this.service = service;
        this.conflicts = meters.counter("holdfast.version.conflicts");
        this.lockFallbacks = meters.counter("holdfast.lock.fallbacks");
        this.lockWait = meters.timer("holdfast.lock.wait");
    }

    public <T> T execute(InventoryTransaction<T> transaction) {
        try (StockLock.LockHandle lock = acquireLock(transaction, strategy::acquireLock)) {
            return executeWithRetries(transaction, lock);
        }
    }

    /** Does not wait for another instance. Returns nothing then, and passes the products that it holds to {@code onContention}. */
    public <T> Optional<T> tryExecute(InventoryTransaction<T> transaction, Consumer<Set<Long>> onContention) {
        try (StockLock.LockHandle lock = acquireLock(transaction, strategy::tryAcquireLock)) {
            if (!lock.contendedIds().isEmpty()) {
                onContention.accept(lock.contendedIds());
                return Optional.empty();
            }
            return Optional.of(executeWithRetries(transaction, lock));
        }
    }

    /** For back-office changes, which depend on the exact levels. See {@link InventoryTransaction}. */
    public <T> T executeWithLock(Set<Long> productIds, Function<InventoryUnitOfWork, T> apply, Consumer<T> save) {
        return execute(new InventoryTransaction<>(StockAccessRequest.forExactLevels(productIds), apply, save));
    }

    private StockLock.LockHandle acquireLock(InventoryTransaction<?> transaction, StockLock lock) {
        Assert.state(
                !TransactionSynchronizationManager.isActualTransactionActive(),
                "Called inside a transaction, the lock would be released before the commit");
        long startNanos = System.nanoTime();
        StockLock.LockHandle handle = lock.acquire(transaction.access().productIds());
        lockWait.record(System.nanoTime() - startNanos, TimeUnit.NANOSECONDS);
        return handle;
    }

    private <T> T executeWithRetries(InventoryTransaction<T> transaction, StockLock.LockHandle lock) {
        if (!lock.isExclusive()) {
            lockFallbacks.increment();
        }
        int optimisticAttempts = lock.isExclusive() ? strategy.getMaxOptimisticAttempts() : 0;
        for (int attempt = 0; ; attempt++) {
            boolean isOptimistic = attempt < optimisticAttempts;
            ConcurrencyStrategy current = isOptimistic ? strategy : fallback;
            int failedAttempts = isOptimistic ? attempt : attempt - optimisticAttempts;
            try {
                if (failedAttempts > 0) {
                    current.beforeRetry(transaction.access(), failedAttempts);
                }
                return service.execute(transaction, current);
            } catch (RuntimeException e) {
                boolean isConflict = SqlErrorCategory.of(e) == SqlErrorCategory.CONFLICT
                        || (isOptimistic && e instanceof StockStateConflictException);
                if (!isConflict || attempt + 1 == optimisticAttempts + MAX_PESSIMISTIC_ATTEMPTS) {
                    throw e;
                }
                conflicts.increment();
            }
        }
    }
}
