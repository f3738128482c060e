package dev.holdfast.order.request;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some units of a paid order that the customer will not keep: a removal before they ship, or a return after.
 *
 * @param restock whether they can be sold again
 * @param refundAmount by default what the customer paid for them
 * @param location where returned units are restocked
 */
public record ItemReversalRequest(
        List<ItemQuantity> items,
        Boolean restock,
        @Nullable Long refundAmount,
        @Nullable String location) {
    public ItemReversalRequest {
        RequestValidation.requireSize("items", items, 1, RequestLimits.MAX_LINES_PER_ORDER);
        RequestValidation.requirePresent("restock", restock);
        RequestValidation.requireRange("refundAmount", refundAmount, 0, RequestLimits.MAX_ORDER_TOTAL);
        RequestValidation.requireOptionalText("location", location, RequestLimits.MAX_LOCATION_CHARS);
    }
}
