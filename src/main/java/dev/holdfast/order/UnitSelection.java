package dev.holdfast.order;

import dev.holdfast.platform.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Some units of one allocation. Selecting changes nothing, so a command can validate everything before it acts. */
public record UnitSelection(OrderLine line, Allocation allocation, long quantity) {
    /** The unshipped units at {@code location}, or at every location if it is null. */
    static List<UnitSelection> selectUnshipped(List<OrderLine> lines, @Nullable String location) {
        List<UnitSelection> selections = new ArrayList<>();
        for (OrderLine line : lines) {
            for (Allocation allocation : line.getAllocations()) {
                if (allocation.getUnshipped() > 0
                        && (location == null || allocation.getLocation().equals(location))) {
                    selections.add(new UnitSelection(line, allocation, allocation.getUnshipped()));
                }
            }
        }
        return selections;
    }

    /**
     * Selects exactly {@code quantities}, by product id. It takes from the last allocation first, so that a removal
     * keeps the preferred location.
     *
     * @param eligibleCount how many units of an allocation may be selected
     */
    static List<UnitSelection> selectExactly(
            List<OrderLine> lines, Map<Long, Long> quantities, ToLongFunction<Allocation> eligibleCount) {
        Map<Long, Long> remaining = new HashMap<>(quantities);
        List<UnitSelection> selections = new ArrayList<>();
        for (OrderLine line : lines.reversed()) {
            for (Allocation allocation : line.getAllocations().reversed()) {
                long quantity = Math.min(
                        remaining.getOrDefault(line.getProductId(), 0L), eligibleCount.applyAsLong(allocation));
                if (quantity > 0) {
                    selections.add(new UnitSelection(line, allocation, quantity));
                    remaining.merge(line.getProductId(), -quantity, Long::sum);
                }
            }
        }
        quantities.forEach((productId, quantity) -> {
            long eligible = quantity - remaining.getOrDefault(productId, 0L);
            if (eligible < quantity) {
                throw ErrorCode.MORE_THAN_ORDERED.createException(
                        "quantity is %d, but only %d units of product %d are eligible."
                                .formatted(quantity, eligible, productId),
                        "productId",
                        productId);
            }
        });
        return selections;
    }
}
