package dev.holdfast.ledger;

import static java.util.stream.Collectors.toSet;
import static java.util.stream.Gatherers.windowFixed;

import dev.holdfast.platform.jdbc.DatabaseVendor;
import dev.holdfast.platform.jdbc.JdbcSupport;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** What the ledger's entries add up to. Call it within one snapshot, or with the stock rows locked. */
@Component
public class LedgerBalanceRepository {
    private static final int SUMS_PER_QUERY = 200;

    /** The sum of a stock row's entries up to one of its versions. A cache, never authoritative. */
    public record Checkpoint(long stockVersion, long balance) {}

    private final JdbcTemplate db;
    private final DatabaseVendor vendor;

    LedgerBalanceRepository(JdbcTemplate db, DatabaseVendor vendor) {
        this.db = db;
        this.vendor = vendor;
    }

    /** From the whole history. It is one statement, so that archiving cannot commit between its parts. */
    public Map<StockKey, Long> sumAllEntries(Collection<Long> productIds) {
        String products = " where product_id " + JdbcSupport.createIdPredicate(productIds);
        // The horizon only avoids the lookup: a clock that is behind can write a new entry below it.
        String unarchivedSumQuery = "select product_id, location, sum(quantity) from %s e" + products
                + " and (e.id > (select last_entry from ledger_horizon where id = 1)"
                + " or (select a.product_id from ledger_archive a"
                // Here a product's look-ups share a few compressed pages; by id, each would unpack its own.
                + vendor.getForceIndexHint("ledger_archive_by_product")
                + " where a.product_id = e.product_id and a.id = e.id) is null)"
                + " group by product_id, location";
        return querySums(String.join(
                " union all ",
                unarchivedSumQuery.formatted(LedgerTable.LIVE.tableName),
                unarchivedSumQuery.formatted(LedgerTable.DETACHED.tableName),
                "select product_id, location, balance from ledger_balances" + products));
    }

    /** From each checkpoint on. Ids and times cannot mark the position, because they do not follow commit order. */
    public Map<StockKey, Long> sumFromCheckpoints(Map<StockKey, Checkpoint> checkpoints) {
        Map<StockKey, Long> balances = new HashMap<>();
        checkpoints.forEach((key, checkpoint) -> balances.put(key, checkpoint.balance()));
        for (var chunk : checkpoints.entrySet().stream()
                .gather(windowFixed(SUMS_PER_QUERY))
                .toList()) {
            // A union of constant ranges, since a join would scan each row's whole history and filter it.
            String sum = "select product_id, location, sum(quantity) from ledger"
                    + " where product_id = ? and location = ? and stock_version > ? group by product_id, location";
            Object[] ranges = chunk.stream()
                    .flatMap(entry -> Stream.of(
                            entry.getKey().productId(),
                            entry.getKey().location(),
                            entry.getValue().stockVersion()))
                    .toArray();
            querySums(String.join(" union all ", Collections.nCopies(chunk.size(), sum)), ranges)
                    .forEach((key, delta) -> balances.merge(key, delta, Long::sum));
        }
        Set<StockKey> staleKeys = findStaleCheckpointKeys(checkpoints);
        if (!staleKeys.isEmpty()) {
            Map<StockKey, Long> fullBalances =
                    sumAllEntries(staleKeys.stream().map(StockKey::productId).collect(toSet()));
            staleKeys.forEach(key -> balances.put(key, fullBalances.getOrDefault(key, 0L)));
        }
        return balances;
    }

    /** The rows with an entry that is later than their checkpoint, and may have left the live table. */
    private Set<StockKey> findStaleCheckpointKeys(Map<StockKey, Checkpoint> checkpoints) {
        String products = " where product_id in ("
                + JdbcSupport.joinIds(
                        checkpoints.keySet().stream().map(StockKey::productId).collect(toSet())) + ")";
        Set<StockKey> staleKeys = new HashSet<>();
        db.query(
                "select product_id, location, stock_version from ledger_balances" + products
                        + " union all select product_id, location, max(stock_version) from ledger_detached" + products
                        + " group by product_id, location",
                row -> {
                    StockKey key = new StockKey(row.getLong(1), row.getString(2));
                    Checkpoint checkpoint = checkpoints.get(key);
                    if (checkpoint != null && checkpoint.stockVersion() < row.getLong(3)) {
                        staleKeys.add(key);
                    }
                });
        return staleKeys;
    }

    public Map<StockKey, Checkpoint> findCheckpoints(Collection<Long> productIds) {
        Map<StockKey, Checkpoint> found = new HashMap<>();
        db.query(
                "select product_id, location, stock_version, balance from ledger_checkpoints where product_id "
                        + JdbcSupport.createIdPredicate(productIds),
                row -> {
                    found.put(
                            new StockKey(row.getLong(1), row.getString(2)),
                            new Checkpoint(row.getLong(3), row.getLong(4)));
                });
        return found;
    }

    @Transactional
    public void saveCheckpoints(Map<StockKey, Checkpoint> checkpoints) {
        JdbcSupport.executeBatch(
                db,
                "insert into ledger_checkpoints values (?, ?, ?, ?)"
                        + " on duplicate key update stock_version = values(stock_version), balance = values(balance)",
                new TreeMap<>(checkpoints)
                        .entrySet().stream()
                                .map(entry -> JdbcSupport.toParameters(
                                        entry.getKey().productId(),
                                        entry.getKey().location(),
                                        entry.getValue().stockVersion(),
                                        entry.getValue().balance()))
                                .toList());
    }

    private Map<StockKey, Long> querySums(String query, Object... values) {
        Map<StockKey, Long> sums = new HashMap<>();
        RowCallbackHandler accumulator =
                row -> sums.merge(new StockKey(row.getLong(1), row.getString(2)), row.getLong(3), Long::sum);
        db.query(query, accumulator, values);
        return sums;
    }
}
