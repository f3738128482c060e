package dev.holdfast.order.command;

import dev.holdfast.order.OrderView;
import dev.holdfast.order.payment.Refund;
import dev.holdfast.platform.error.ApiException;
import java.util.UUID;

/** The result of a command. Its caller learns it only after the batch has committed. */
public sealed interface OrderOutcome {
    record Accepted(OrderView order) implements OrderOutcome {}

    /** Nothing was changed. */
    record Rejected(ApiException reason) implements OrderOutcome {}

    /** A payment could not be applied, and its refund is stored. */
    record RefundDue(Refund refund) implements OrderOutcome {}

    /** The idempotency key was used before, perhaps by a transaction that committed after this one read the order. */
    record Replayed(UUID orderId) implements OrderOutcome {}

    /** Nothing was changed, because it needs a product that the batch has not locked: a component, or one that an exchange added. */
    record Outdated() implements OrderOutcome {}
}
