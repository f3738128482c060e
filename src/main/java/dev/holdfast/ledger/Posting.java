package dev.holdfast.ledger;

/**
 * A movement to be appended to the ledger.
 *
 * @param stockVersion the version that the stock row gets in the same commit. Unlike ids and times, it follows commit order.
 */
public record Posting(
        long productId,
        String location,
        long stockVersion,
        LedgerEntryType type,
        long quantity,
        MovementSource source) {}
