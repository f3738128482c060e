package dev.holdfast.reconciliation;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * The outcome of one run.
 *
 * @param checked the number of stock rows, missing ones included
 * @param drifts the first 10,000 of the {@code driftCount} drifts
 */
public record ReconciliationReport(
        Instant at, long checked, long driftCount, long repairedCount, List<StockDrift> drifts) {
    private static final int MAX_LISTED_DRIFTS = 10_000;

    ReconciliationReport plus(long moreChecked, List<StockDrift> moreDrifts) {
        return new ReconciliationReport(
                at,
                checked + moreChecked,
                driftCount + moreDrifts.size(),
                repairedCount + moreDrifts.stream().filter(StockDrift::repaired).count(),
                Stream.concat(drifts.stream(), moreDrifts.stream())
                        .limit(MAX_LISTED_DRIFTS)
                        .toList());
    }
}
