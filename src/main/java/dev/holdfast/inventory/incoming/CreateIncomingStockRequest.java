package dev.holdfast.inventory.incoming;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

public record CreateIncomingStockRequest(
        @Nullable Long productId,
        @Nullable String sku,
        long quantity,
        @Nullable String location,
        Instant expectedAt,
        @Nullable String reference,
        @Nullable String fromLocation) {
    public CreateIncomingStockRequest {
        RequestValidation.requireIdOrSku(productId, sku);
        RequestValidation.requireRange("quantity", quantity, 1, RequestLimits.MAX_UNITS_PER_LEVEL);
        RequestValidation.requireOptionalText("location", location, RequestLimits.MAX_LOCATION_CHARS);
        expectedAt = RequestValidation.requireStorableTime("expectedAt", expectedAt);
        RequestValidation.requireOptionalText("reference", reference, RequestLimits.MAX_REFERENCE_CHARS);
        RequestValidation.requireOptionalText("fromLocation", fromLocation, RequestLimits.MAX_LOCATION_CHARS);
    }
}
