package dev.holdfast.csv.importer;

/** Bounds the lock time and the memory of one transaction of an import. */
final class ChunkSize {
    static final int MAX_CHARS = 1 << 20;

    private static final int MAX_ENTRIES = 1_000;

    /** A transaction loads the stock of its products at every location. */
    private static final int MAX_STOCK_ROWS = 50_000;

    private ChunkSize() {}

    /** A row has one entry, or one for each of its location columns. */
    static int calculateMaxRows(int entriesPerRow, int locationCount) {
        return Math.max(Math.min(MAX_ENTRIES / entriesPerRow, MAX_STOCK_ROWS / locationCount), 1);
    }
}
