package dev.holdfast.order.request;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.error.RequestValidation;
import org.jspecify.annotations.Nullable;

/** A payment result that the shop's provider reported. With {@code partial}, it may be less than is due. */
public record PaymentNotification(
        String reference,
        long amount,
        Outcome outcome,
        @Nullable Boolean partial) {
    public enum Outcome {
        SUCCEEDED,
        FAILED
    }

    public PaymentNotification {
        RequestValidation.requireText("reference", reference, RequestLimits.MAX_REFERENCE_CHARS);
        RequestValidation.requireRange("amount", amount, 0, RequestLimits.MAX_ORDER_TOTAL);
        RequestValidation.requirePresent("outcome", outcome);
        if (Boolean.TRUE.equals(partial) && amount == 0) {
            throw ApiException.invalid("amount", "must be positive for a partial payment");
        }
    }

    /** A reference identifies one payment, so a second amount under it is an error. */
    public void requireSameAmount(long earlierAmount) {
        if (amount != earlierAmount) {
            throw ErrorCode.IDEMPOTENCY_KEY_REUSED.createException(
                    "This payment reference was reported with the amount " + earlierAmount
                            + ". Give another payment its own reference.");
        }
    }
}
