package dev.holdfast.order.request;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Without {@code items}, every unshipped unit. Without {@code location}, one shipment for each location involved. */
public record CreateShipmentRequest(
        @Nullable String location,
        @Nullable List<ItemQuantity> items,
        @Nullable String carrier,
        @Nullable String trackingNumber) {
    public CreateShipmentRequest {
        RequestValidation.requireOptionalText("location", location, RequestLimits.MAX_LOCATION_CHARS);
        if (items != null) {
            RequestValidation.requireSize("items", items, 1, RequestLimits.MAX_LINES_PER_ORDER);
        }
        RequestValidation.requireOptionalText("carrier", carrier, RequestLimits.MAX_NAME_CHARS);
        RequestValidation.requireOptionalText("trackingNumber", trackingNumber, RequestLimits.MAX_REFERENCE_CHARS);
    }
}
