package dev.holdfast.inventory.strategy;

import dev.holdfast.inventory.InventoryRepository;
import dev.holdfast.inventory.InventoryUnitOfWork;
import dev.holdfast.inventory.StockAccessRequest;

/** Relies on {@code @Version} alone. */
public class OptimisticLockStrategy implements ConcurrencyStrategy {
    private final InventoryRepository inventory;

    public OptimisticLockStrategy(InventoryRepository inventory) {
        this.inventory = inventory;
    }

    @Override
    public int getMaxOptimisticAttempts() {
        return 3;
    }

    @Override
    public InventoryUnitOfWork loadStock(StockAccessRequest access) {
        InventoryUnitOfWork stock = access.needsExactLevels()
                ? inventory.loadUnitOfWork(access.productIds(), false)
                : inventory.loadUnitOfWorkForSale(access.productIds());
        stock.requireNoPool();
        return stock;
    }

    @Override
    public void saveStock(InventoryUnitOfWork stock, StockAccessRequest access) {
        inventory.saveAll(stock.getChangedRows());
    }
}
