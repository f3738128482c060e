package dev.holdfast.inventory.strategy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.holdfast.inventory.Inventory;
import dev.holdfast.ledger.StockKey;
import dev.holdfast.platform.jdbc.JdbcSupport;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Component;

/**
 * The unit pool: a row for each sellable unit. Pooled units count as reserved in their stock row, so a refill moves
 * them from available to reserved there, and every query that displays stock moves the unclaimed ones back.
 */
@Component
public class StockUnitRepository {
    static final long CAPACITY = 1_000;

    /** The number of units in the pool of the stock row {@code i}. */
    public static final String POOL_SIZE_SQL = """
            (case when i.pooled then \
            (select count(*) from stock_units u where u.product_id = i.product_id and u.location = i.location) else 0 end)""";

    private static final int CLAIMS_PER_STATEMENT = 200;
    private static final String CLAIM = """
            (select product_id, unit_id from stock_units where product_id = ? and location = ? \
            order by unit_id limit ? for update skip locked)""";
    private static final String DELETE = "delete from stock_units where product_id = ? and location = ?";
    private static final String MOVE_TO_POOL = """
            update inventory set available = available - ?, reserved = greatest(reserved + ?, 0), pooled = ?, version = version + 1
            where product_id = ? and location = ?""";

    private final JdbcTemplate db;

    StockUnitRepository(JdbcTemplate db) {
        this.db = db;
    }

    /** Locks up to the given number of units for each row, and hands them to it. A product has at most one pool. */
    void claimUnits(Map<Inventory, Long> quantities) {
        Map<Long, Inventory> rowsByProduct =
                quantities.keySet().stream().collect(toMap(Inventory::getProductId, row -> row));
        RowCallbackHandler claim =
                unit -> requireNonNull(rowsByProduct.get(unit.getLong(1))).addClaimedUnit(unit.getLong(2));
        quantities.keySet().stream()
                .gather(Gatherers.windowFixed(CLAIMS_PER_STATEMENT))
                .forEach(rows -> db.query(
                        String.join(" union all ", Collections.nCopies(rows.size(), CLAIM)),
                        claim,
                        rows.stream()
                                .flatMap(row -> Stream.of(row.getProductId(), row.getLocation(), quantities.get(row)))
                                .toArray()));
    }

    /** Deletes the claimed units that orders have reserved. The commit unlocks the others. */
    void deleteReservedUnits(List<Inventory> rows) {
        JdbcSupport.executeBatch(
                db,
                DELETE + " and unit_id = ?",
                rows.stream()
                        .flatMap(row -> row.getReservedUnitIds().stream()
                                .map(unitId -> JdbcSupport.toParameters(row.getProductId(), row.getLocation(), unitId)))
                        .toList());
    }

    /** The stock row must be locked. */
    void addUnits(Inventory row, long unitCount) {
        if (!row.isPooled()) {
            // Units remain if the stock row was deleted and rebuilt, and nothing is reserved for them.
            db.update(DELETE, row.getProductId(), row.getLocation());
        }
        db.update(MOVE_TO_POOL, unitCount, unitCount, true, row.getProductId(), row.getLocation());
        JdbcSupport.executeBatch(
                db,
                "insert into stock_units values (?, ?, ?)",
                LongStream.range(0, unitCount)
                        .mapToObj(index -> JdbcSupport.toParameters(
                                row.getProductId(), row.getLocation(), row.getLoadedVersion() * CAPACITY + index))
                        .toList());
    }

    /** Moves the unclaimed units back, so that the row's level is exact. The row must be locked. */
    void drainPool(StockKey key) {
        // Waits for the claimed units, and counts those that were not reserved.
        long unitCount = db.update(DELETE, key.productId(), key.location());
        db.update(MOVE_TO_POOL, -unitCount, -unitCount, false, key.productId(), key.location());
    }
}
