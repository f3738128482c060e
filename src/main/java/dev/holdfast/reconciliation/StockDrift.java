package dev.holdfast.reconciliation;

import dev.holdfast.inventory.StockLevel;
import dev.holdfast.ledger.StockKey;
import dev.holdfast.platform.openapi.EventData;
import java.util.List;
import java.util.stream.Stream;

/** One figure of a stock row that is not what the ledger and the open orders add up to. */
@EventData("stock.drift")
public record StockDrift(long productId, String location, String field, long expected, long actual, boolean repaired) {
    static List<StockDrift> compareLevels(StockKey key, StockLevel expected, StockLevel actual) {
        if (expected.equals(actual)) {
            return List.of();
        }
        return Stream.of(
                        of(key, "available", expected.available(), actual.available()),
                        of(key, "reserved", expected.reserved(), actual.reserved()),
                        of(key, "committed", expected.committed(), actual.committed()),
                        of(key, "shortfall", expected.shortfall(), actual.shortfall()),
                        of(key, "backordered", expected.backordered(), actual.backordered()))
                .filter(drift -> drift.getMagnitude() > 0)
                .toList();
    }

    long getMagnitude() {
        return Math.abs(expected - actual);
    }

    StockDrift asRepaired() {
        return new StockDrift(productId, location, field, expected, actual, true);
    }

    private static StockDrift of(StockKey key, String field, long expected, long actual) {
        return new StockDrift(key.productId(), key.location(), field, expected, actual, false);
    }
}
