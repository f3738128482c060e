package dev.holdfast.ledger;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A recorded movement. {@code reference} is the id of the order that caused it. */
public record LedgerEntryView(
        UUID id,
        long productId,
        String location,
        LedgerEntryType type,
        long quantity,
        @Nullable UUID reference,
        String actor,
        @Nullable String note,
        Instant at) {}
