package dev.holdfast.order.request;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import java.util.List;

/** Takes unshipped units from another location. No stock is transferred. */
public record ReallocationRequest(List<ItemQuantity> items, String from, String to) {
    public ReallocationRequest {
        RequestValidation.requireSize("items", items, 1, RequestLimits.MAX_LINES_PER_ORDER);
        RequestValidation.requireText("from", from, RequestLimits.MAX_LOCATION_CHARS);
        RequestValidation.requireText("to", to, RequestLimits.MAX_LOCATION_CHARS);
        if (TextNormalizer.foldCase(from).equals(TextNormalizer.foldCase(to))) {
            throw ApiException.invalid("to", "must differ from the location in from");
        }
    }
}
