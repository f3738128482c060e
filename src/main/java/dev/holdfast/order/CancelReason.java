package dev.holdfast.order;

public enum CancelReason {
    REQUESTED,
    PAYMENT_TIMEOUT
}
