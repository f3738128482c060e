package dev.holdfast.order;

import dev.holdfast.order.request.Charge;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The part of an order that never changes.
 *
 * @param placedBy the actor who placed it, or empty if that was not recorded
 */
public record OrderHeader(
        UUID id,
        IdempotencyKey key,
        String customerId,
        @Nullable String reference,
        List<Charge> charges,
        long total,
        String currency,
        String placedBy,
        Instant createdAt) {}
