package dev.holdfast.order.request;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import org.jspecify.annotations.Nullable;

/** A refund without goods. Without {@code paymentReference}, it is taken from the newest payments first. */
public record CreateRefundRequest(
        long amount,
        Reason reason,
        @Nullable String note,
        @Nullable String paymentReference) {
    public enum Reason {
        GOODWILL,
        CHARGEBACK
    }

    public CreateRefundRequest {
        RequestValidation.requireRange("amount", amount, 1, RequestLimits.MAX_ORDER_TOTAL);
        RequestValidation.requirePresent("reason", reason);
        RequestValidation.requireMaxLength("note", note, RequestLimits.MAX_NOTE_CHARS);
        RequestValidation.requireOptionalText("paymentReference", paymentReference, RequestLimits.MAX_REFERENCE_CHARS);
    }
}
