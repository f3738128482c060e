package dev.holdfast.order.request;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The body that places an order: the customer, the items, and the fields of {@link OrderOptions}. */
public record PlaceOrderRequest(
        @Nullable String customerId,
        List<Item> items,
        @Nullable List<Charge> charges,
        @Nullable Long expectedTotal,
        @Nullable String reference,
        @Nullable Long holdSeconds,
        @Nullable String location,
        @Nullable String currency,
        @Nullable ShippingAddress shippingAddress,
        @Nullable Map<String, String> metadata) {
    /** {@code unitPrice} replaces the catalogue price. {@code discount} and {@code tax} are for the whole line. */
    @Schema(name = "NewOrderItem")
    public record Item(
            @Nullable Long productId,
            @Nullable String sku,
            long quantity,
            @Nullable Long unitPrice,
            @Nullable Long discount,
            @Nullable Long tax)
            implements ProductReference {
        public Item {
            RequestValidation.requireIdOrSku(productId, sku);
            RequestValidation.requireRange("quantity", quantity, 1, RequestLimits.MAX_UNITS_PER_LINE);
            RequestValidation.requireRange("unitPrice", unitPrice, 0, RequestLimits.MAX_PRICE);
            RequestValidation.requireRange("discount", discount, 0, RequestLimits.MAX_ORDER_TOTAL);
            RequestValidation.requireRange("tax", tax, 0, RequestLimits.MAX_ORDER_TOTAL);
        }

        public static Item atCataloguePrice(long productId, long quantity) {
            return new Item(productId, null, quantity, null, null, null);
        }
    }

    public PlaceOrderRequest {
        RequestValidation.requireSize("items", items, 1, RequestLimits.MAX_LINES_PER_ORDER);
    }

    public OrderOptions toOptions() {
        return new OrderOptions(
                charges, expectedTotal, reference, holdSeconds, location, currency, shippingAddress, metadata);
    }
}
