package dev.holdfast.inventory.strategy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.holdfast.inventory.Inventory;
import dev.holdfast.inventory.InventoryRepository;
import dev.holdfast.inventory.InventoryUnitOfWork;
import dev.holdfast.inventory.StockAccessRequest;
import dev.holdfast.inventory.StockLevel;
import dev.holdfast.ledger.StockKey;
import java.util.List;
import java.util.Map;

/**
 * Writes differences instead of levels, each on the condition that enough is left, so that concurrent sales do not
 * conflict. A failed condition means a retry with the rows locked, never a shortage.
 */
final class ConditionalUpdateStrategy extends OptimisticLockStrategy {
    private final InventoryRepository inventory;

    ConditionalUpdateStrategy(InventoryRepository inventory) {
        super(inventory);
        this.inventory = inventory;
    }

    @Override
    public int getMaxOptimisticAttempts() {
        return 1;
    }

    @Override
    public void saveStock(InventoryUnitOfWork stock, StockAccessRequest access) {
        List<Inventory> rows = stock.getChangedRows();
        if (access.needsExactLevels() || stock.isLazy() || !rows.stream().allMatch(row -> isCommutative(row, stock))) {
            inventory.saveAll(rows);
            return;
        }
        List<Inventory> modified = inventory.saveDifferences(rows, row -> getRange(row.getAvailable(), row, stock));
        if (stock.hasPostings()) {
            // A ledger entry carries the version that its row was given.
            Map<StockKey, Long> versions =
                    inventory
                            .findDisplayedRows(modified.stream()
                                    .map(Inventory::getProductId)
                                    .toList())
                            .stream()
                            .collect(toMap(Inventory::getKey, Inventory::getLoadedVersion));
            modified.forEach(row -> row.setStoredVersion(requireNonNull(versions.get(row.getKey()))));
        }
    }

    /** Selling out or running low raises an event and spans locations, so the change that causes it needs exact levels. */
    private static boolean isCommutative(Inventory row, InventoryUnitOfWork stock) {
        StockLevel loaded = row.getLoadedLevel();
        return row.getLoadedVersion() > 0
                && loaded.shortfall() + loaded.backordered() + row.getBackordered() + row.getSafetyStock() == 0
                && stock.getRows(row.getProductId()).size() == 1
                && getRange(loaded.available(), row, stock).equals(getRange(row.getAvailable(), row, stock));
    }

    /** The range around {@code available} within which the product crosses no threshold. */
    private static InventoryRepository.AvailabilityRange getRange(
            long available, Inventory row, InventoryUnitOfWork stock) {
        long threshold = stock.getLowStockThreshold(row.getProductId());
        if (available == 0) {
            return new InventoryRepository.AvailabilityRange(0, 0);
        }
        return available <= threshold
                ? new InventoryRepository.AvailabilityRange(1, threshold)
                : new InventoryRepository.AvailabilityRange(threshold + 1, Long.MAX_VALUE / 2);
    }
}
