package dev.holdfast.order.request;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import org.jspecify.annotations.Nullable;

public record ShippingAddress(
        String name,
        String line1,
        @Nullable String line2,
        String city,
        @Nullable String region,
        @Nullable String postalCode,
        String country,
        @Nullable String phone) {
    public ShippingAddress {
        RequestValidation.requireText("name", name, RequestLimits.MAX_NAME_CHARS);
        RequestValidation.requireText("line1", line1, RequestLimits.MAX_NAME_CHARS);
        RequestValidation.requireMaxLength("line2", line2, RequestLimits.MAX_NAME_CHARS);
        RequestValidation.requireText("city", city, RequestLimits.MAX_NAME_CHARS);
        RequestValidation.requireMaxLength("region", region, RequestLimits.MAX_NAME_CHARS);
        RequestValidation.requireMaxLength("postalCode", postalCode, RequestLimits.MAX_NAME_CHARS);
        RequestValidation.requireText("country", country, RequestLimits.MAX_NAME_CHARS);
        RequestValidation.requireMaxLength("phone", phone, RequestLimits.MAX_NAME_CHARS);
    }

    /** Omits the personal data, because Spring logs bodies at debug level. */
    @Override
    public String toString() {
        return "ShippingAddress";
    }
}
