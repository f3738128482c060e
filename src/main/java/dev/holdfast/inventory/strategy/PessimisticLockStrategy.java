package dev.holdfast.inventory.strategy;

import dev.holdfast.inventory.InventoryRepository;
import dev.holdfast.inventory.InventoryUnitOfWork;
import dev.holdfast.inventory.StockAccessRequest;

/** {@code select ... for update}. It can still conflict: on an order, on a key, or with another Galera node. */
public final class PessimisticLockStrategy implements ConcurrencyStrategy {
    private final InventoryRepository inventory;
    private final StockUnitRepository units;

    public PessimisticLockStrategy(InventoryRepository inventory, StockUnitRepository units) {
        this.inventory = inventory;
        this.units = units;
    }

    @Override
    public int getMaxOptimisticAttempts() {
        return 0;
    }

    @Override
    public InventoryUnitOfWork loadStock(StockAccessRequest access) {
        inventory.lockRows(access.productIds()).forEach(units::drainPool);
        return inventory.loadUnitOfWork(access.productIds(), true);
    }

    @Override
    public void saveStock(InventoryUnitOfWork stock, StockAccessRequest access) {
        inventory.saveAll(stock.getChangedRows());
    }
}
