package dev.holdfast.inventory.strategy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdfast.inventory.Inventory;
import dev.holdfast.inventory.InventoryRepository;
import dev.holdfast.inventory.InventoryUnitOfWork;
import dev.holdfast.inventory.StockAccessRequest;
import dev.holdfast.inventory.StockStateConflictException;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.ledger.StockKey;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * New orders claim rows from a pool of sellable units, skip those that others have locked, and do not write the stock
 * row. What the pool cannot serve, such as the last units or an order larger than the pool, goes to the stock row.
 */
final class UnitPoolStrategy implements ConcurrencyStrategy {
    private static final long INITIAL_POOL_SIZE = 32;

    private final InventoryRepository inventory;
    private final StockUnitRepository units;
    private final TransactionTemplate transaction;
    private final ConditionalUpdateStrategy stockRows;

    /** A pool doubles with each refill while it is in demand, so that a low-demand product costs few rows. */
    private final Cache<Long, Long> poolSizes =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(10)).build();

    UnitPoolStrategy(InventoryRepository inventory, StockUnitRepository units, TransactionTemplate transaction) {
        this.inventory = inventory;
        this.units = units;
        this.transaction = transaction;
        this.stockRows = new ConditionalUpdateStrategy(inventory);
    }

    @Override
    public int getMaxOptimisticAttempts() {
        return 4;
    }

    @Override
    public InventoryUnitOfWork loadStock(StockAccessRequest access) {
        if (access.needsExactLevels()) {
            return stockRows.loadStock(access);
        }
        InventoryUnitOfWork stock = inventory.loadUnitOfWork(access.productIds(), false);
        Map<Inventory, Long> quantities = new HashMap<>();
        access.requestedQuantities().get().forEach((productId, quantity) -> {
            Optional<Inventory> pooledRow = findPooledRow(stock, productId);
            pooledRow.ifPresent(row -> quantities.put(row, quantity));
            if (pooledRow.isEmpty()
                    && findRowToRefill(stock, productId, quantity).isPresent()) {
                throw new StockStateConflictException("Product " + productId + " has no unit pool yet");
            }
        });
        units.claimUnits(quantities);
        quantities.forEach((row, quantity) -> {
            // Not a shortage: others may have locked units that they will not reserve, and the stock row has more.
            if (row.getReservableQuantity() < quantity) {
                throw new StockStateConflictException(
                        "Claimed %d of %d units for %s".formatted(row.getReservableQuantity(), quantity, row.getKey()));
            }
        });
        return stock;
    }

    @Override
    public void saveStock(InventoryUnitOfWork stock, StockAccessRequest access) {
        stockRows.saveStock(stock, access);
        units.deleteReservedUnits(stock.getChangedRows());
    }

    /** Refills the pools. A concurrent caller waits for the row locks, and then finds them filled. */
    @Override
    public void beforeRetry(StockAccessRequest access, int failedAttempts) {
        Map<Long, Long> quantities = access.requestedQuantities().get();
        if (quantities.isEmpty()) {
            return;
        }
        transaction.executeWithoutResult(_ -> {
            inventory.lockRows(quantities.keySet());
            InventoryUnitOfWork stock = inventory.loadUnitOfWork(quantities.keySet(), true);
            Map<StockKey, Long> displayed = inventory.findDisplayedRows(quantities.keySet()).stream()
                    .collect(toMap(Inventory::getKey, Inventory::getAvailable));
            quantities.forEach((productId, quantity) -> findRowToRefill(stock, productId, quantity)
                    .ifPresent(row -> refillPool(
                            row,
                            displayed.getOrDefault(row.getKey(), row.getAvailable()) - row.getAvailable(),
                            quantity,
                            stock)));
        });
    }

    private void refillPool(Inventory row, long pooledCount, long requestedQuantity, InventoryUnitOfWork stock) {
        // Others have locked some of the units, so a pool that barely covers the request is refilled too.
        if (pooledCount < requestedQuantity + StockUnitRepository.CAPACITY / 64) {
            long doubledSize = requireNonNull(poolSizes
                    .asMap()
                    .merge(
                            row.getProductId(),
                            INITIAL_POOL_SIZE,
                            (last, _) -> Math.min(2 * last, StockUnitRepository.CAPACITY)));
            long targetSize = Math.min(StockUnitRepository.CAPACITY, Math.max(doubledSize, 4 * requestedQuantity));
            long unitCount = Math.min(targetSize - pooledCount, getPoolableQuantity(row, stock));
            if (unitCount > 0) {
                units.addUnits(row, unitCount);
            }
        }
    }

    /** The product's pooled row, or else its first that sells, if that row can move {@code quantity} units to a pool. */
    private static Optional<Inventory> findRowToRefill(InventoryUnitOfWork stock, long productId, long quantity) {
        List<String> locations = stock.getSellingLocations();
        return findPooledRow(stock, productId)
                .or(() -> stock.getRows(productId).stream()
                        .filter(row -> locations.contains(row.getLocation()))
                        .min(Comparator.comparingInt(row -> locations.indexOf(row.getLocation()))))
                .filter(row -> quantity <= StockUnitRepository.CAPACITY && getPoolableQuantity(row, stock) >= quantity);
    }

    private static Optional<Inventory> findPooledRow(InventoryUnitOfWork stock, long productId) {
        return stock.getRows(productId).stream().filter(Inventory::isPooled).findAny();
    }

    /** The last units stay in the stock row, so that a product runs low and sells out where its exact level is known. */
    private static long getPoolableQuantity(Inventory row, InventoryUnitOfWork stock) {
        boolean hasBackorders =
                stock.getLevel(row.getProductId(), LocationService.MAIN).backordered() > 0;
        return hasBackorders
                ? 0
                : row.getLoadedLevel().available()
                        - row.getSafetyStock()
                        - stock.getLowStockThreshold(row.getProductId())
                        - 1;
    }
}
