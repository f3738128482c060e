package dev.holdfast.inventory;

/** The quantities of one stock row, or of several added up. */
public record StockLevel(long available, long reserved, long committed, long shortfall, long backordered) {
    public static final StockLevel EMPTY = new StockLevel(0, 0, 0, 0, 0);

    /** What is physically there. */
    public long getOnHand() {
        return available + reserved + committed - shortfall;
    }

    StockLevel plus(StockLevel other) {
        return new StockLevel(
                available + other.available,
                reserved + other.reserved,
                committed + other.committed,
                shortfall + other.shortfall,
                backordered + other.backordered);
    }
}
