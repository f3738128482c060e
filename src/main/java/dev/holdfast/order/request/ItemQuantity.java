package dev.holdfast.order.request;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import org.jspecify.annotations.Nullable;

/** Some units of a product. */
public record ItemQuantity(
        @Nullable Long productId, @Nullable String sku, long quantity) implements ProductReference {
    public ItemQuantity {
        RequestValidation.requireIdOrSku(productId, sku);
        RequestValidation.requireRange("quantity", quantity, 1, RequestLimits.MAX_UNITS_PER_LINE);
    }
}
