package dev.holdfast.order.request;

/** Replaces the selected fields of an order with those of {@code values}, and keeps the others. */
public record UpdateOrderRequest(OrderDetails values, boolean setsShippingAddress, boolean setsMetadata) {
    public OrderDetails applyTo(OrderDetails current) {
        return new OrderDetails(
                (setsShippingAddress ? values : current).shippingAddress(),
                (setsMetadata ? values : current).metadata());
    }
}
