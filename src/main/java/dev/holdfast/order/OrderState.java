package dev.holdfast.order;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Where an order is in its life cycle. */
public record OrderState(
        OrderStatus status,
        Instant expiresAt,
        @Nullable Instant paidAt,
        @Nullable Instant shippedAt,
        @Nullable Instant cancelledAt,
        @Nullable CancelReason cancelReason) {
    static OrderState unpaid(Instant expiresAt) {
        return new OrderState(OrderStatus.PENDING_PAYMENT, expiresAt, null, null, null, null);
    }

    /** Also after an exchange of shipped units, whose replacements have yet to ship. */
    OrderState asPaid(Instant now) {
        return new OrderState(OrderStatus.PAID, expiresAt, requireNonNullElse(paidAt, now), null, null, null);
    }

    OrderState asShipped(Instant now) {
        return new OrderState(OrderStatus.SHIPPED, expiresAt, paidAt, now, null, null);
    }

    OrderState asCancelled(CancelReason reason, Instant now) {
        return new OrderState(OrderStatus.CANCELLED, expiresAt, paidAt, null, now, reason);
    }
}
