package dev.holdfast.order.request;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The optional fields of a new order. */
public record OrderOptions(
        @Nullable List<Charge> charges,
        @Nullable Long expectedTotal,
        @Nullable String reference,
        @Nullable Long holdSeconds,
        @Nullable String location,
        @Nullable String currency,
        @Nullable ShippingAddress shippingAddress,
        @Nullable Map<String, String> metadata) {

    public static final OrderOptions DEFAULTS = new OrderOptions(null, null, null, null, null, null, null, null);

    private static final Set<String> CURRENCY_CODES =
            Currency.availableCurrencies().map(Currency::getCurrencyCode).collect(Collectors.toUnmodifiableSet());

    public OrderOptions {
        if (charges != null) {
            RequestValidation.requireSize("charges", charges, 0, RequestLimits.MAX_CHARGES_PER_ORDER);
        }
        RequestValidation.requireRange("expectedTotal", expectedTotal, 0, RequestLimits.MAX_ORDER_TOTAL);
        RequestValidation.requireOptionalText("reference", reference, RequestLimits.MAX_REFERENCE_CHARS);
        RequestValidation.requireRange("holdSeconds", holdSeconds, 1, RequestLimits.MAX_HOLD_SECONDS);
        RequestValidation.requireOptionalText("location", location, RequestLimits.MAX_LOCATION_CHARS);
        if (currency != null && !CURRENCY_CODES.contains(currency)) {
            throw ApiException.invalid("currency", "must be an ISO 4217 code in capitals, such as EUR");
        }
        OrderDetails.validateMetadata(metadata);
    }

    public List<Charge> resolveCharges() {
        return charges == null
                ? List.of()
                : charges.stream().map(Charge::withDefaultType).toList();
    }

    public OrderDetails toDetails() {
        return new OrderDetails(shippingAddress, metadata);
    }
}
