package dev.holdfast.inventory.history;

import dev.holdfast.ledger.StockKey;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where the stock of some products came from, so that another system's export never counts a unit twice.
 *
 * @param usedLevels the levels that have a ledger entry
 * @param usedProductIds the products that have an entry other than an opening count
 * @param totalStockLocations the location that received a product's total of all locations, by product id
 */
public record StockOrigins(Set<StockKey> usedLevels, Set<Long> usedProductIds, Map<Long, String> totalStockLocations) {
    /** These notes are stored in the ledger and identify its entries, so they must not change. */
    public static final String OPENING_COUNT_NOTE = "Opening count";

    public static final String TOTAL_STOCK_NOTE = "First stock, total of all locations";

    public static final StockOrigins NONE = new StockOrigins(Set.of(), Set.of(), Map.of());

    /** Opening counts at other locations are not history, because one file may have several for a product. */
    public boolean hasHistory(StockKey key) {
        return usedLevels.contains(key) || usedProductIds.contains(key.productId());
    }

    /** Returns the other location whose stock may include the units at {@code key}, or null. */
    public @Nullable String findOverlappingLocation(StockKey key) {
        return usedLevels.contains(key) ? null : totalStockLocations.get(key.productId());
    }
}
