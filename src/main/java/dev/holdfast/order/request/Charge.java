package dev.holdfast.order.request;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An amount that applies to the whole order. */
public record Charge(String label, long amount, @Nullable Type type) {
    public enum Type {
        DISCOUNT,
        TAX,
        SHIPPING,
        FEE
    }

    public Charge {
        RequestValidation.requireText("label", label, RequestLimits.MAX_NAME_CHARS);
        RequestValidation.requireRange(
                "amount",
                amount,
                -RequestLimits.MAX_ORDER_TOTAL,
                type == Type.DISCOUNT ? 0 : RequestLimits.MAX_ORDER_TOTAL);
    }

    /** Not done in the constructor, because the request's idempotency hash covers the charge as it was sent. */
    public Charge withDefaultType() {
        return type != null ? this : new Charge(label, amount, amount < 0 ? Type.DISCOUNT : Type.FEE);
    }

    public static long sumByType(List<Charge> charges, Type type) {
        return charges.stream()
                .filter(charge -> charge.type() == type)
                .mapToLong(Charge::amount)
                .sum();
    }
}
