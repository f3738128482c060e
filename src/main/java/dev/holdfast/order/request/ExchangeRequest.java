package dev.holdfast.order.request;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces units of a paid order with the same number of other units.
 *
 * @param restock whether the replaced units can be sold again
 * @param location where replaced units that had shipped are restocked
 */
public record ExchangeRequest(
        List<Item> items, Boolean restock, @Nullable String location) {
    @Schema(name = "ExchangeItem")
    public record Item(
            @Nullable Long productId,
            @Nullable String sku,
            long quantity,
            @Nullable Long replacementProductId,
            @Nullable String replacementSku)
            implements ProductReference {
        public Item {
            RequestValidation.requireIdOrSku(productId, sku);
            RequestValidation.requireRange("quantity", quantity, 1, RequestLimits.MAX_UNITS_PER_LINE);
            if ((replacementProductId == null) == (replacementSku == null)) {
                throw ApiException.invalid("replacementSku", "or replacementProductId is required, but not both");
            }
            RequestValidation.requireOptionalText(
                    "replacementSku",
                    replacementSku == null ? null : TextNormalizer.trimSpaces(replacementSku),
                    RequestLimits.MAX_SKU_CHARS);
        }

        public ItemQuantity toReplacement() {
            return new ItemQuantity(replacementProductId, replacementSku, quantity);
        }
    }

    public ExchangeRequest {
        RequestValidation.requireSize("items", items, 1, RequestLimits.MAX_LINES_PER_ORDER);
        RequestValidation.requirePresent("restock", restock);
        RequestValidation.requireOptionalText("location", location, RequestLimits.MAX_LOCATION_CHARS);
    }
}
