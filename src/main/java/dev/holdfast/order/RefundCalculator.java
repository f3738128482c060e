package dev.holdfast.order;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.holdfast.order.request.Charge;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * Calculates what the customer paid for units. Discounts and tax are spread over the lines in proportion to their
 * totals, and a line's value over its units. Both are rounded cumulatively, so the shares add up to the whole.
 */
final class RefundCalculator {
    private final List<OrderLine> lines;
    private final Map<OrderLine, Long> lineValues = new HashMap<>();

    /** Shipping and fees, which are refunded with the last unit. */
    private final long remainder;

    RefundCalculator(OrderHeader header, List<OrderLine> lines) {
        this.lines = lines;
        long fixedCharges = Charge.sumByType(header.charges(), Charge.Type.SHIPPING)
                + Charge.sumByType(header.charges(), Charge.Type.FEE);
        // A discount may also cover the shipping, and shipping may be negative.
        long goodsValue = Math.clamp(header.total() - fixedCharges, 0, header.total());
        remainder = header.total() - goodsValue;

        List<OrderLine> boughtLines =
                lines.stream().filter(line -> line.getCarriedValue() == null).toList();
        boolean areAllFree = boughtLines.stream().allMatch(line -> line.getTotal() == 0);
        ToLongFunction<OrderLine> weigher = areAllFree ? OrderLine::getQuantity : OrderLine::getTotal;
        long totalWeight = boughtLines.stream().mapToLong(weigher).sum();
        long precedingWeight = 0;
        for (OrderLine line : boughtLines) {
            long weight = weigher.applyAsLong(line);
            lineValues.put(line, calculateShare(goodsValue, precedingWeight, weight, totalWeight));
            precedingWeight += weight;
        }
    }

    /** Call it before the units are marked as removed or returned. */
    long calculateValue(List<UnitSelection> units) {
        long value = 0;
        for (Map.Entry<OrderLine, Long> entry : countByLine(units).entrySet()) {
            OrderLine line = entry.getKey();
            Long lineValue = line.getCarriedValue() != null ? line.getCarriedValue() : lineValues.get(line);
            value += calculateShare(
                    requireNonNull(lineValue), line.getReversedCount(), entry.getValue(), line.getQuantity());
        }
        return value;
    }

    /** Their value, plus the shipping and fees if they are the last units. */
    long calculateRefund(List<UnitSelection> units) {
        Map<OrderLine, Long> counts = countByLine(units);
        boolean takesLastUnit = lines.stream()
                .allMatch(line -> line.getReversedCount() + counts.getOrDefault(line, 0L) == line.getQuantity());
        return calculateValue(units) + (takesLastUnit ? remainder : 0);
    }

    private static Map<OrderLine, Long> countByLine(List<UnitSelection> units) {
        return units.stream().collect(groupingBy(UnitSelection::line, Collectors.summingLong(UnitSelection::quantity)));
    }

    private static long calculateShare(long amount, long precedingParts, long parts, long totalParts) {
        return prorate(amount, precedingParts + parts, totalParts) - prorate(amount, precedingParts, totalParts);
    }

    private static long prorate(long amount, long parts, long totalParts) {
        return BigDecimal.valueOf(amount)
                .multiply(BigDecimal.valueOf(parts))
                .divide(BigDecimal.valueOf(totalParts), 0, RoundingMode.HALF_UP)
                .longValueExact();
    }
}
