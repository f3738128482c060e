package dev.holdfast.order;

import java.util.UUID;

/** The effect of an order's change on the stock of one product at one location. */
public record StockChange(Type type, long productId, String location, long quantity, UUID orderId, String actor) {
    public enum Type {
        /** From available to reserved. */
        RESERVE,
        /** From reserved to available. */
        RELEASE,
        /** From reserved to committed. */
        SELL,
        /** From committed to available. */
        RESTOCK,
        /** From committed out of stock, without a shipment. */
        WRITE_OFF,
        /** From committed out of stock. */
        SHIP,
        /** From the customer to available. */
        RETURN
    }
}
