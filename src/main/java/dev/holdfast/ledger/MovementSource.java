package dev.holdfast.ledger;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who moved stock, for which order, and why. */
public record MovementSource(
        String actor, @Nullable UUID orderId, @Nullable String note) {}
