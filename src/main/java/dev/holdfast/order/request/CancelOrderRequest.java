package dev.holdfast.order.request;

import org.jspecify.annotations.Nullable;

/**
 * How to cancel a paid order. An unpaid one needs neither field.
 *
 * @param refund whether the shop owes the money back; false is for money that the bank has taken back
 * @param restock whether the units can be sold again, as they can unless this says otherwise
 */
public record CancelOrderRequest(
        @Nullable Boolean refund, @Nullable Boolean restock) {
    public static final CancelOrderRequest IF_UNPAID = new CancelOrderRequest(null, null);
}
