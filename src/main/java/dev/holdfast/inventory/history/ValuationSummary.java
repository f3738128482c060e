package dev.holdfast.inventory.history;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The totals of a valuation by location, and its most valuable rows. */
public record ValuationSummary(SortedMap<String, Total> totalsByLocation, List<StockValuation> mostValuable) {
    static final int MAX_LISTED_ROWS = 50;

    /** {@code value} is in minor units, and leaves out the {@code unitsWithoutCost}. */
    public record Total(long units, long unitsWithoutCost, BigDecimal value) {
        Total plus(Total other) {
            return new Total(units + other.units, unitsWithoutCost + other.unitsWithoutCost, value.add(other.value));
        }
    }

    ValuationSummary plus(List<StockValuation> rows) {
        var totals = new TreeMap<>(totalsByLocation);
        rows.forEach(row -> totals.merge(
                row.location(),
                new Total(row.onHand(), row.unitCost() == null ? row.onHand() : 0, getValueOrZero(row)),
                Total::plus));
        return new ValuationSummary(
                totals,
                Stream.concat(mostValuable.stream(), rows.stream().filter(row -> row.unitCost() != null))
                        .sorted(Comparator.comparing(ValuationSummary::getValueOrZero)
                                .reversed())
                        .limit(MAX_LISTED_ROWS)
                        .toList());
    }

    public Total sumLocations() {
        return totalsByLocation.values().stream().reduce(new Total(0, 0, BigDecimal.ZERO), Total::plus);
    }

    private static BigDecimal getValueOrZero(StockValuation row) {
        return requireNonNullElse(row.calculateValue(), BigDecimal.ZERO);
    }
}
