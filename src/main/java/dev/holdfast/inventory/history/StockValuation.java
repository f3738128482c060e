package dev.holdfast.inventory.history;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** {@code unitCost} is in minor units, and null until a receipt states a cost. */
public record StockValuation(
        long productId,
        String sku,
        String location,
        long onHand,
        @Nullable BigDecimal unitCost) {
    /** In whole minor units. */
    public @Nullable BigDecimal calculateValue() {
        return unitCost == null
                ? null
                : unitCost.multiply(BigDecimal.valueOf(onHand)).setScale(0, RoundingMode.HALF_UP);
    }
}
