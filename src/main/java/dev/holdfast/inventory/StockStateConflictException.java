package dev.holdfast.inventory;

/** Stock is not as this attempt needs it. With the rows locked, that can only mean that a row has drifted. */
public final class StockStateConflictException extends IllegalStateException {
    public StockStateConflictException(String message) {
        super(message);
    }
}
