package dev.holdfast.inventory.history;

import static java.util.stream.Collectors.toMap;

import dev.holdfast.ledger.StockKey;
import dev.holdfast.platform.UuidV7Generator;
import dev.holdfast.platform.jdbc.JdbcSupport;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** A past quantity is the current one less the changes since, so a repair of drift corrects the past too. */
@Component
public class StockHistoryRepository {
    record UnitCost(long receiptNumber, BigDecimal amount) {}

    static final String START_SETTING = "stock_history_start";

    private final JdbcTemplate db;
    private final JdbcClient client;
    private final Clock clock;

    StockHistoryRepository(JdbcTemplate db, JdbcClient client, Clock clock) {
        this.db = db;
        this.client = client;
        this.clock = clock;
    }

    public void appendChanges(List<OnHandChange> changes) {
        Instant now = clock.instant();
        JdbcSupport.executeBatch(
                db,
                "insert into on_hand_changes values (?, ?, ?, ?, ?)",
                changes.stream()
                        .map(change -> JdbcSupport.toParameters(
                                change.productId(),
                                change.location(),
                                UuidV7Generator.generateEntryId(now),
                                change.quantity(),
                                change.countedAt()))
                        .toList());
    }

    /** Empty if the history is as old as the shop. */
    Optional<Instant> findStart() {
        return client.sql("select setting from shop_settings where name = ?")
                .param(START_SETTING)
                .query(String.class)
                .optional()
                .map(Instant::parse);
    }

    Map<StockKey, CountBaseline.LaterChanges> sumChangesAfter(Collection<Long> productIds, Instant time) {
        return client
                .sql("""
                select product_id, location, sum(case when counted_at is null then quantity else 0 end), max(counted_at) last_counted_at
                from on_hand_changes where product_id in (%s) and id >= ? group by product_id, location""".formatted(JdbcSupport.joinIds(productIds)))
                .param(JdbcSupport.toBytes(getFirstIdAfter(time)))
                .query((row, _) -> Map.entry(
                        new StockKey(row.getLong(1), row.getString(2)),
                        new CountBaseline.LaterChanges(
                                row.getLong(3), JdbcSupport.getOptionalInstant(row, "last_counted_at"))))
                .list()
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    StockOrigins findOrigins(Collection<Long> productIds) {
        var origins = new StockOrigins(new HashSet<>(), new HashSet<>(), new HashMap<>());
        // In the order in which archiving moves entries, so that none is missed.
        for (String table : List.of("ledger", "ledger_detached", "ledger_archive")) {
            db.query(
                    """
                select product_id, location, min(case when note = ? then 1 else 0 end), max(case when note = ? then 1 else 0 end)
                from %s where product_id in (%s) group by product_id, location""".formatted(table, JdbcSupport.joinIds(productIds)),
                    row -> {
                        var key = new StockKey(row.getLong(1), row.getString(2));
                        origins.usedLevels().add(key);
                        if (row.getInt(3) == 0) {
                            origins.usedProductIds().add(key.productId());
                        }
                        if (row.getInt(4) == 1) {
                            origins.totalStockLocations().put(key.productId(), key.location());
                        }
                    },
                    StockOrigins.OPENING_COUNT_NOTE,
                    StockOrigins.TOTAL_STOCK_NOTE);
        }
        return origins;
    }

    /** One statement, so that a concurrent movement is in both the row and its changes, or in neither. */
    List<StockValuation> findValuations(List<Long> productIds, Instant time) {
        return client.sql("""
                select p.id, p.sku, i.location,
                    i.available + i.reserved + i.committed - i.shortfall - coalesce((
                        select sum(h.quantity) from on_hand_changes h where h.product_id = i.product_id and h.location = i.location and h.id >= ?), 0),
                    (select c.unit_cost from unit_costs c where c.product_id = p.id and c.recorded_at <= ? order by c.receipt_no desc limit 1)
                from products p join inventory i on i.product_id = p.id where p.id %s order by p.id, i.location""".formatted(JdbcSupport.createIdPredicate(productIds)))
                .params(JdbcSupport.toParameters(getFirstIdAfter(time), time))
                .query((row, _) -> new StockValuation(
                        row.getLong(1), row.getString(2), row.getString(3), row.getLong(4), row.getBigDecimal(5)))
                .list();
    }

    Optional<UnitCost> findLatestUnitCost(long productId) {
        return client.sql(
                        "select receipt_no, unit_cost from unit_costs where product_id = ? order by receipt_no desc limit 1")
                .param(productId)
                .query((row, _) -> new UnitCost(row.getLong(1), row.getBigDecimal(2)))
                .optional();
    }

    void insertUnitCost(long productId, UnitCost cost) {
        db.update(
                "insert into unit_costs values (?, ?, ?, ?)",
                JdbcSupport.toParameters(productId, cost.receiptNumber(), clock.instant(), cost.amount()));
    }

    private static UUID getFirstIdAfter(Instant time) {
        return UuidV7Generator.getLowerBound(time.plusMillis(1));
    }
}
