package dev.holdfast.reconciliation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Gatherers.windowFixed;

import dev.holdfast.audit.AuditAction;
import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.event.Event;
import dev.holdfast.event.EventType;
import dev.holdfast.event.OutboxRepository;
import dev.holdfast.inventory.DriftRepair;
import dev.holdfast.inventory.StockChangeExecutor;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.ledger.LedgerBalanceRepository;
import dev.holdfast.order.report.OpenOrderRepository;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.jdbc.SqlErrorCategory;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Compares every stock row with the ledger and the open orders, and rebuilds those that differ. It never edits the ledger. */
@Service
public class ReconciliationService implements DriftRepair {
    private static final Logger log = LoggerFactory.getLogger(ReconciliationService.class);
    private static final int REPAIR_BATCH_SIZE = 100;

    /** Bounds the memory of a run, whatever the number of products and locations. */
    private static final int MAX_ROWS_PER_PAGE = 10_000;

    private final ProductLookupRepository products;
    private final LocationService locations;
    private final DriftDetector driftDetector;
    private final LedgerBalanceRepository balances;
    private final OpenOrderRepository orders;
    private final StockChangeExecutor executor;
    private final ReconciliationHealthIndicator healthIndicator;
    private final ReconciliationRunRepository history;
    private final OutboxRepository outbox;
    private final TransactionTemplate transaction;
    private final Clock clock;

    ReconciliationService(
            ProductLookupRepository products,
            LocationService locations,
            DriftDetector driftDetector,
            LedgerBalanceRepository balances,
            OpenOrderRepository orders,
            StockChangeExecutor executor,
            ReconciliationHealthIndicator healthIndicator,
            ReconciliationRunRepository history,
            OutboxRepository outbox,
            TransactionTemplate transaction,
            Clock clock) {
        this.products = products;
        this.locations = locations;
        this.driftDetector = driftDetector;
        this.balances = balances;
        this.orders = orders;
        this.executor = executor;
        this.healthIndicator = healthIndicator;
        this.history = history;
        this.outbox = outbox;
        this.transaction = transaction;
        this.clock = clock;
    }

    /** Reads the whole ledger. */
    public ReconciliationReport reconcileFully(boolean repair) {
        ReconciliationReport report = reconcile(false, repair);
        if (report.drifts().isEmpty()) {
            healthIndicator.clearAlert();
        }
        return report;
    }

    /** Reads only the entries that are new since the last run on any instance. */
    @Scheduled(initialDelayString = "${holdfast.reconcile-every}", fixedDelayString = "${holdfast.reconcile-every}")
    @OperationName("Reconciliation.runScheduled")
    ReconciliationReport runScheduled() {
        return reconcile(true, true);
    }

    @Override
    public void repairProducts(Set<Long> productIds) {
        if (productIds.isEmpty()) {
            return;
        }
        for (List<Long> page :
                productIds.stream().gather(windowFixed(getPageSize())).toList()) {
            if (!handleDrifts(driftDetector.detectDrifts(page, true).drifts, true).stream()
                    .allMatch(StockDrift::repaired)) {
                throw ApiException.busy("A stock row has drifted and could not be repaired.");
            }
        }
    }

    private synchronized ReconciliationReport reconcile(boolean fromCheckpoints, boolean repair) {
        ReconciliationReport report = new ReconciliationReport(clock.instant(), 0, 0, 0, List.of());
        int pageSize = getPageSize();
        for (List<Long> page = products.findIdsAfter(0, pageSize);
                !page.isEmpty();
                page = products.findIdsAfter(page.getLast(), pageSize)) {
            DriftDetector.DriftDetectionResult result = driftDetector.detectDrifts(page, fromCheckpoints);
            report = report.plus(result.checked, handleDrifts(result.drifts, repair));
            saveIfPossible(result.checkpoints.get(), balances::saveCheckpoints);
        }
        healthIndicator.recordRun(report.at());
        saveIfPossible(report, history::saveRun);
        return report;
    }

    private int getPageSize() {
        return MAX_ROWS_PER_PAGE / locations.listLocations().size();
    }

    /** Repairs the drifts if {@code repair} is set, reports them, and returns them with their final state. */
    private List<StockDrift> handleDrifts(List<StockDrift> found, boolean repair) {
        if (found.isEmpty()) {
            return found;
        }
        Set<Long> repaired = repair ? repairDrifts(found) : Set.of();
        List<StockDrift> drifts = found.stream()
                .map(drift -> repaired.contains(drift.productId()) ? drift.asRepaired() : drift)
                .toList();
        transaction.executeWithoutResult(status -> publishDriftEvents(
                drifts.stream().filter(drift -> !drift.repaired()).toList()));
        healthIndicator.recordDrifts(drifts);
        return drifts;
    }

    /** Checkpoints and history are optional, so a conflict with another instance's run does not fail this one. */
    private static <T> void saveIfPossible(T value, Consumer<T> save) {
        try {
            save.accept(value);
        } catch (DataAccessException e) {
            log.info("Part of the reconciliation was not recorded: {}", e.toString());
        }
    }

    private Set<Long> repairDrifts(List<StockDrift> drifts) {
        Set<Long> repaired = new HashSet<>();
        Map<Long, List<StockDrift>> byProduct = drifts.stream().collect(groupingBy(StockDrift::productId));
        byProduct.keySet().stream()
                .gather(windowFixed(REPAIR_BATCH_SIZE))
                .forEach(ids -> repairDrifts(ids, byProduct, repaired));
        return repaired;
    }

    private void publishDriftEvents(List<StockDrift> drifts) {
        outbox.publishEvents(drifts.stream()
                .map(drift -> new Event(EventType.STOCK_DRIFT, String.valueOf(drift.productId()), drift))
                .toList());
    }

    /** The snapshot is stale, so the ledger and orders are read again, under the lock and the rows' versions. */
    private void repairDrifts(List<Long> productIds, Map<Long, List<StockDrift>> drifts, Set<Long> repaired) {
        List<StockDrift> repairedDrifts = productIds.stream()
                .flatMap(id -> drifts.getOrDefault(id, List.of()).stream())
                .map(StockDrift::asRepaired)
                .toList();
        try {
            executor.executeAll(
                    AuditAction.STOCK_REPAIRED,
                    Set.copyOf(productIds),
                    stock -> {
                        ExpectedStockLevels expected = new ExpectedStockLevels(
                                balances.sumAllEntries(productIds),
                                ExpectedStockLevels.indexByKey(orders.sumAllocatedQuantities(productIds)));
                        expected.getKeys(stock.getKeys())
                                .forEach(key -> stock.replaceLevel(key, expected.getLevel(key)));
                        return repairedDrifts;
                    },
                    this::publishDriftEvents);
            repaired.addAll(productIds);
        } catch (DataAccessException e) {
            if (productIds.size() > 1 && SqlErrorCategory.of(e) != SqlErrorCategory.UNAVAILABLE) {
                productIds.stream()
                        .gather(windowFixed((productIds.size() + 1) / 2))
                        .forEach(half -> repairDrifts(half, drifts, repaired));
            } else {
                log.error("The stock of products {} could not be repaired", productIds, e);
            }
        }
    }
}
