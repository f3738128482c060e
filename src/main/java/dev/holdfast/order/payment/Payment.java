package dev.holdfast.order.payment;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;

/** A payment that was applied to an order. */
public record Payment(
        String reference,
        long amount,
        Instant createdAt,
        @JsonIgnore String actor) {}
