package dev.holdfast.order;

public enum OrderStatus {
    PENDING_PAYMENT,
    PAID,
    SHIPPED,
    CANCELLED
}
