package dev.holdfast.ledger;

public enum LedgerEntryType {
    RECEIPT,
    SALE,
    CANCELLATION,
    RETURN,
    ADJUSTMENT,
    TRANSFER
}
