package dev.holdfast.inventory.history;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.jdbc.pool.ReadReplica;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

@Service
public class StockHistoryService {
    /** A caller's clock may be this far ahead. */
    private static final Duration MAX_CLOCK_SKEW = Duration.ofMinutes(1);

    private static final int UNIT_COST_DECIMALS = 6;

    private final StockHistoryRepository history;
    private final ProductLookupRepository products;
    private final Clock clock;
    private final ReadReplica replica;

    StockHistoryService(
            StockHistoryRepository history, ProductLookupRepository products, Clock clock, ReadReplica replica) {
        this.replica = replica;
        this.history = history;
        this.products = products;
        this.clock = clock;
    }

    /** Returns the moment that {@code time} stands for, which is now if it is null. Rejects one that cannot be exact. */
    public Instant resolveTime(String field, @Nullable Instant time) {
        Instant now = clock.instant();
        if (time == null) {
            return now;
        }
        Instant requested = RequestValidation.requireStorableTime(field, time);
        if (requested.isAfter(now.plus(MAX_CLOCK_SKEW))) {
            throw ApiException.invalid(field, "must not be in the future");
        }
        history.findStart().filter(requested::isBefore).ifPresent(start -> {
            throw ApiException.invalid(
                    field, "must not be before " + start + ", when shipments began to be recorded by time");
        });
        return requested.isAfter(now) ? now : requested;
    }

    /** Call it after the products' stock is loaded, so that a movement which it misses causes a conflict. */
    public CountBaseline loadCountBaseline(Set<Long> productIds, @Nullable Instant countedAt) {
        Instant time = resolveTime("countedAt", countedAt);
        return new CountBaseline(time, countedAt == null ? Map.of() : history.sumChangesAfter(productIds, time));
    }

    public StockOrigins loadOrigins(Set<Long> productIds) {
        return productIds.isEmpty() ? StockOrigins.NONE : history.findOrigins(productIds);
    }

    /** A page of products, with a row for each location where something was on hand at {@code resolvedTime}. */
    public CursorPage<StockValuation> listValuations(Instant resolvedTime, CursorPageRequest paging) {
        return replica.read(() -> findValuations(resolvedTime, paging));
    }

    private CursorPage<StockValuation> findValuations(Instant resolvedTime, CursorPageRequest paging) {
        return paging.toPage(
                        products.findIdsAfter(
                                requireNonNullElse(paging.parseCursor(Long::valueOf), 0L), paging.getFetchSize()),
                        id -> id)
                .mapItems(ids -> history.findValuations(ids, resolvedTime).stream()
                        .filter(valuation -> valuation.onHand() != 0)
                        .toList());
    }

    public ValuationSummary summarizeValuation(Instant resolvedTime) {
        var summary = new ValuationSummary(new TreeMap<>(), List.of());
        String cursor = null;
        do {
            CursorPage<StockValuation> page = listValuations(resolvedTime, new CursorPageRequest(500L, cursor));
            summary = summary.plus(page.items());
            cursor = page.nextCursor();
        } while (cursor != null);
        return summary;
    }

    /** Moves the average. Units that had no cost yet take on the first that is stated. */
    public void recordUnitCost(long productId, long ownedQuantity, long receivedQuantity, long unitCost) {
        var previous = history.findLatestUnitCost(productId)
                .orElse(new StockHistoryRepository.UnitCost(0, BigDecimal.valueOf(unitCost)));
        BigDecimal owned = BigDecimal.valueOf(Math.max(ownedQuantity, 0));
        BigDecimal received = BigDecimal.valueOf(receivedQuantity);
        BigDecimal value = previous.amount()
                .multiply(owned)
                .add(BigDecimal.valueOf(unitCost).multiply(received));
        history.insertUnitCost(
                productId,
                new StockHistoryRepository.UnitCost(
                        previous.receiptNumber() + 1,
                        value.divide(owned.add(received), UNIT_COST_DECIMALS, RoundingMode.HALF_UP)));
    }
}
