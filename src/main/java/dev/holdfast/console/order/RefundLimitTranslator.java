package dev.holdfast.console.order;

import dev.holdfast.console.web.ViewFormatter;
import dev.holdfast.platform.error.ApiException;
import java.util.function.Supplier;

/** The API states the refundable amount in minor units, and a page must show it as money. */
record RefundLimitTranslator(String field, ViewFormatter format, String currency) {
    <T> T call(Supplier<T> action) {
        try {
            return action.get();
        } catch (ApiException rejection) {
            throw rejection.getProperties().get("refundable") instanceof Long refundable
                    ? ApiException.invalid(field, "must be at most " + format.money(refundable, currency))
                    : rejection;
        }
    }
}
