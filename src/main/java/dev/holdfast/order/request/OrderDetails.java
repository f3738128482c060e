package dev.holdfast.order.request;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part of an order that staff can edit. */
public record OrderDetails(
        @Nullable ShippingAddress shippingAddress, @Nullable Map<String, String> metadata) {
    public OrderDetails {
        validateMetadata(metadata);
    }

    static void validateMetadata(@Nullable Map<String, String> metadata) {
        RequestValidation.requireStringMap(
                "metadata",
                metadata,
                RequestLimits.MAX_METADATA_ENTRIES,
                RequestLimits.MAX_METADATA_KEY_CHARS,
                RequestLimits.MAX_METADATA_VALUE_CHARS);
    }
}
