package dev.holdfast.order.queue;

import dev.holdfast.event.Event;
import dev.holdfast.event.EventType;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.openapi.EventData;
import org.jspecify.annotations.Nullable;

/** The final outcome of a queued request that placed no order. */
public record RejectedRequest(
        IdempotencyKey key, String customerId, @Nullable String reference, ApiException reason) {
    @EventData("order.rejected")
    record OrderRejectedPayload(
            String requestId, String customerId, @Nullable String reference, String code, String detail) {}

    Event toEvent() {
        String requestId = OrderRequestId.format(key.keyHash());
        return new Event(
                EventType.ORDER_REJECTED,
                requestId,
                new OrderRejectedPayload(
                        requestId, customerId, reference, reason.getCode().name(), reason.getDetail()));
    }
}
