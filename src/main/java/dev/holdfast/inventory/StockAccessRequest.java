package dev.holdfast.inventory;

import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What a transaction is about to do, as far as a {@link ConcurrencyStrategy} needs to know.
 *
 * @param needsExactLevels whether it depends on the exact levels, as a count does, and not only on there being enough
 * @param requestedQuantities the most that it may reserve of each product
 */
public record StockAccessRequest(
        Set<Long> productIds, boolean needsExactLevels, Supplier<Map<Long, Long>> requestedQuantities) {

    static StockAccessRequest forExactLevels(Set<Long> productIds) {
        return new StockAccessRequest(productIds, true, Map::of);
    }
}
