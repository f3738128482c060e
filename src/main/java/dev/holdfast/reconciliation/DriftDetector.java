package dev.holdfast.reconciliation;

import dev.holdfast.inventory.StockLevel;
import dev.holdfast.inventory.StockQueryService;
import dev.holdfast.ledger.LedgerBalanceRepository;
import dev.holdfast.ledger.LedgerBalanceRepository.Checkpoint;
import dev.holdfast.ledger.StockKey;
import dev.holdfast.order.report.OpenOrderRepository;
import dev.holdfast.platform.jdbc.DatabaseVendor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Finds drift. It reads one consistent snapshot and locks nothing, so it neither blocks a sale nor reports one as drift. */
@Component
class DriftDetector {

    /** What was found in one page of products, and the checkpoints that would shorten the next. */
    static final class DriftDetectionResult {
        final List<StockDrift> drifts = new ArrayList<>();
        Supplier<Map<StockKey, Checkpoint>> checkpoints = Map::of;
        long checked;
    }

    private final TransactionTemplate snapshot;

    private final StockQueryService levels;
    private final LedgerBalanceRepository balances;
    private final OpenOrderRepository orders;

    DriftDetector(
            PlatformTransactionManager transactions,
            DatabaseVendor vendor,
            StockQueryService levels,
            LedgerBalanceRepository balances,
            OpenOrderRepository orders) {
        this.snapshot = new TransactionTemplate(transactions);
        this.snapshot.setIsolationLevel(vendor.getSnapshotIsolation());
        this.snapshot.setReadOnly(true);

        this.levels = levels;
        this.balances = balances;
        this.orders = orders;
    }

    /** Products are independent of each other, so each page has a snapshot of its own. */
    DriftDetectionResult detectDrifts(List<Long> productIds, boolean fromCheckpoints) {
        DriftDetectionResult result = new DriftDetectionResult();
        snapshot.executeWithoutResult(status -> checkProducts(
                productIds,
                ExpectedStockLevels.indexByKey(orders.sumAllocatedQuantities(productIds)),
                fromCheckpoints,
                result));
        return result;
    }

    private void checkProducts(
            List<Long> ids,
            Map<StockKey, OpenOrderRepository.AllocatedQuantity> allocated,
            boolean fromCheckpoints,
            DriftDetectionResult result) {
        Map<StockKey, StockQueryService.VersionedStockLevel> rows = levels.getVersionedLevels(ids);
        Map<StockKey, Checkpoint> checkpoints = balances.findCheckpoints(ids);
        ExpectedStockLevels expected = new ExpectedStockLevels(
                fromCheckpoints ? getBalancesFromCheckpoints(rows, checkpoints) : new HashMap<>(), allocated);

        // Checkpoints cannot cause a false drift, since a product that they do not clear gets its whole history read.
        Set<Long> unverifiedProductIds = new HashSet<>(ids);
        if (fromCheckpoints && !checkpoints.isEmpty()) {
            rows.keySet().forEach(key -> unverifiedProductIds.remove(key.productId()));
            expected.getKeys(rows.keySet()).stream()
                    .filter(key -> !checkpoints.containsKey(key)
                            || !rows.containsKey(key)
                            || !findRowDrifts(key, expected, rows).isEmpty())
                    .forEach(key -> unverifiedProductIds.add(key.productId()));
        }
        expected.balances().keySet().removeIf(key -> unverifiedProductIds.contains(key.productId()));
        expected.balances().putAll(balances.sumAllEntries(unverifiedProductIds));

        for (StockKey key : expected.getKeys(rows.keySet())) {
            result.checked++;
            result.drifts.addAll(findRowDrifts(key, expected, rows));
        }
        result.drifts.sort(Comparator.comparingLong(StockDrift::productId).thenComparing(StockDrift::location));
        result.checkpoints = () -> createCheckpoints(rows, expected, checkpoints);
    }

    /** Only those that differ from the stored ones. */
    private static Map<StockKey, Checkpoint> createCheckpoints(
            Map<StockKey, StockQueryService.VersionedStockLevel> rows,
            ExpectedStockLevels expected,
            Map<StockKey, Checkpoint> stored) {
        Map<StockKey, Checkpoint> checkpoints = new HashMap<>();
        rows.forEach((key, row) -> {
            Checkpoint checkpoint = new Checkpoint(row.version(), expected.getBalance(key));
            if (!checkpoint.equals(stored.get(key))) {
                checkpoints.put(key, checkpoint);
            }
        });
        return checkpoints;
    }

    /** A row that is still at its checkpoint's version has no later entries, and needs no query. */
    private Map<StockKey, Long> getBalancesFromCheckpoints(
            Map<StockKey, StockQueryService.VersionedStockLevel> rows, Map<StockKey, Checkpoint> checkpoints) {
        Map<StockKey, Long> found = new HashMap<>();
        Map<StockKey, Checkpoint> outdatedCheckpoints = new HashMap<>();
        checkpoints.forEach((key, checkpoint) -> {
            StockQueryService.VersionedStockLevel row = rows.get(key);
            if (row != null && row.version() == checkpoint.stockVersion()) {
                found.put(key, checkpoint.balance());
            } else {
                outdatedCheckpoints.put(key, checkpoint);
            }
        });
        found.putAll(balances.sumFromCheckpoints(outdatedCheckpoints));
        return found;
    }

    private static List<StockDrift> findRowDrifts(
            StockKey key, ExpectedStockLevels expected, Map<StockKey, StockQueryService.VersionedStockLevel> rows) {
        StockQueryService.VersionedStockLevel row = rows.get(key);
        return StockDrift.compareLevels(key, expected.getLevel(key), row == null ? StockLevel.EMPTY : row.level());
    }
}
