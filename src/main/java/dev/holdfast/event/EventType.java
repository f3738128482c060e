package dev.holdfast.event;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

public enum EventType {
    ORDER_PLACED,
    ORDER_REJECTED,
    ORDER_PAID,
    ORDER_CANCELLED,
    ORDER_SHIPPED,
    ORDER_RETURNED,
    ORDER_UPDATED,
    SHIPMENT_CREATED,
    REFUND_DUE,
    REFUND_UPDATED,
    STOCK_CHANGED,
    STOCK_LOW,
    STOCK_SOLD_OUT,
    STOCK_BACK,
    STOCK_DRIFT,
    INCOMING_CHANGED,
    PRODUCT_CHANGED,
    GROUP_CHANGED,
    LOCATION_CHANGED,
    CUSTOMER_ERASED;

    private final String label = name().toLowerCase(Locale.ROOT).replaceFirst("_", ".");

    /** As in {@code stock.sold_out}. */
    @JsonValue
    public String getLabel() {
        return label;
    }
}
