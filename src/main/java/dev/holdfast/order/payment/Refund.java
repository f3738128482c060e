package dev.holdfast.order.payment;

import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.openapi.AbsentInStoredEvents;
import dev.holdfast.platform.openapi.EventData;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Money that goes back to a customer, from one payment. Holdfast keeps the list, and the shop pays it out.
 *
 * @param reference the shop's record of the payout
 */
@EventData({"refund.due", "refund.updated"})
public record Refund(
        UUID id,
        UUID orderId,
        String paymentReference,
        long amount,
        @AbsentInStoredEvents String currency,
        Reason reason,
        Status status,
        Instant createdAt,
        @Nullable Instant doneAt,
        @Nullable String reference,
        @AbsentInStoredEvents @Nullable String note) {
    public enum Status {
        DUE,
        DONE,
        VOID
    }

    public enum Reason {
        WRONG_AMOUNT,
        ALREADY_PAID,
        PAID_AFTER_CANCELLATION,
        CANCELLATION,
        REMOVAL,
        RETURN,
        GOODWILL,
        CHARGEBACK;

        /** Whether it returns a payment that was never applied to the order. */
        boolean isRejection() {
            return this == WRONG_AMOUNT || this == ALREADY_PAID || this == PAID_AFTER_CANCELLATION;
        }
    }

    /** Returns an equal refund if the transition has already been made. */
    Refund changeStatus(Status target, @Nullable String payoutReference, @Nullable String newNote, Instant now) {
        boolean isOtherPayout = target == Status.DONE && payoutReference != null && !payoutReference.equals(reference);
        if (status == Status.DONE && (target == Status.VOID || isOtherPayout)) {
            throw ErrorCode.REFUND_ALREADY_DONE.createException(
                    "The refund was paid out at %s%s. Reopen it first if that is wrong."
                            .formatted(doneAt, reference == null ? "" : " with the reference " + reference));
        }
        if (status == target) {
            return this;
        }
        if (status == Status.VOID) {
            throw ErrorCode.WRONG_REFUND_STATE.createException(
                    "The refund is VOID, and cannot become " + target + ". Create a new one.");
        }
        return new Refund(
                id,
                orderId,
                paymentReference,
                amount,
                currency,
                reason,
                target,
                createdAt,
                target == Status.DONE ? now : null,
                payoutReference,
                newNote == null ? note : newNote);
    }

    public ApiException toPaymentRejection() {
        String cause = switch (reason) {
            case ALREADY_PAID -> "The order was already paid under another reference.";
            case PAID_AFTER_CANCELLATION -> "The order was cancelled before the payment arrived.";
            default -> "amount is " + amount + ", which is not the amount due.";
        };
        return ErrorCode.PAYMENT_NOT_APPLIED.createException(cause + " Refund the payment.", "refund", this);
    }
}
