package dev.holdfast.order;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.holdfast.platform.openapi.AbsentInStoredEvents;
import dev.holdfast.platform.openapi.EventData;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The {@code data} of an order's events: enough to route them, and the id to read the rest by.
 *
 * @param change on {@code order.updated}, what was done
 */
@EventData({"order.placed", "order.paid", "order.cancelled", "order.shipped", "order.returned", "order.updated"})
record OrderEventPayload(
        UUID orderId,
        String customerId,
        @Nullable String reference,
        OrderStatus status,
        long total,
        @AbsentInStoredEvents String currency,
        @Nullable CancelReason cancelReason,
        @JsonInclude(JsonInclude.Include.NON_NULL) TimelineEntry.@Nullable Action change) {}
