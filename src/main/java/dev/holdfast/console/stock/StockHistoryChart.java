package dev.holdfast.console.stock;

import dev.holdfast.console.web.TimeSeriesPoint;
import dev.holdfast.inventory.StockView;
import dev.holdfast.ledger.LedgerEntryType;
import dev.holdfast.ledger.LedgerEntryView;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The running balance and totals of a product's latest ledger entries.
 *
 * @param unsold the ledger balance (on hand minus committed) after each entry
 * @param isWhole whether the entries go back to the first
 */
record StockHistoryChart(
        List<TimeSeriesPoint> unsold, Map<LedgerEntryType, Long> byType, int entries, boolean isWhole) {
    static final CursorPageRequest ENTRY_PAGE = new CursorPageRequest(500L, null);

    /** Computes backwards from the current level, so the cost is independent of the ledger's length. */
    static StockHistoryChart of(StockView stock, CursorPage<LedgerEntryView> newestFirst, Instant now) {
        long level = stock.onHand() - stock.committed();
        Deque<TimeSeriesPoint> unsold = new ArrayDeque<>(List.of(TimeSeriesPoint.of(now, level)));
        Map<LedgerEntryType, Long> byType = new EnumMap<>(LedgerEntryType.class);
        for (LedgerEntryView entry : newestFirst.items()) {
            // A transfer's two entries cancel out.
            if (entry.type() != LedgerEntryType.TRANSFER) {
                unsold.push(TimeSeriesPoint.of(entry.at(), level));
                level -= entry.quantity();
                byType.merge(entry.type(), entry.quantity(), Long::sum);
            }
        }
        return new StockHistoryChart(
                List.copyOf(unsold), byType, newestFirst.items().size(), newestFirst.nextCursor() == null);
    }
}
