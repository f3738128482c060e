package dev.holdfast.order;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened to an order.
 *
 * @param actor empty if it was not recorded
 * @param amount in the order's currency
 */
public record TimelineEntry(
        Instant at,
        String actor,
        Action action,
        @Nullable String detail,
        @Nullable Long amount) {
    public enum Action {
        PLACED,
        HOLD_CHANGED,
        DETAILS_CHANGED,
        PAYMENT_RECEIVED,
        SHIPPED,
        REALLOCATED,
        BACKORDER_FILLED,
        UNITS_REMOVED,
        UNITS_RETURNED,
        UNITS_EXCHANGED,
        CANCELLED,
        REFUND_CREATED,
        REFUND_DONE,
        REFUND_VOIDED,
        REFUND_REOPENED
    }
}
