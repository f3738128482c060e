package dev.holdfast.inventory;

import static java.util.stream.Gatherers.windowFixed;

import dev.holdfast.inventory.InventoryRepository.AvailabilityRange;
import dev.holdfast.platform.jdbc.DatabaseVendor;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.OptimisticBatchWriter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Writes many stock rows in a few statements. It takes them in key order, and locks them in that order. */
@Component
class StockRowWriter {
    private static final OptimisticBatchWriter WRITER = new OptimisticBatchWriter(
            "inventory",
            "product_id, location",
            "available, reserved, committed, shortfall, backordered, safety_stock");

    /** MariaDB may turn a list of 1,000 ids into a join, which has no fixed lock order. */
    private static final int MAX_ROWS_PER_UPDATE = 500;

    private record LevelColumn(String name, ToLongFunction<StockLevel> getter) {}

    private static final List<LevelColumn> LEVEL_COLUMNS = List.of(
            new LevelColumn("available", StockLevel::available),
            new LevelColumn("reserved", StockLevel::reserved),
            new LevelColumn("committed", StockLevel::committed),
            new LevelColumn("shortfall", StockLevel::shortfall),
            new LevelColumn("backordered", StockLevel::backordered));

    private final JdbcTemplate db;
    private final DatabaseVendor vendor;

    StockRowWriter(JdbcTemplate db, DatabaseVendor vendor) {
        this.db = db;
        this.vendor = vendor;
    }

    void insertRows(List<Inventory> rows) {
        WRITER.insert(db, rows.stream().map(StockRowWriter::toRow).toList());
    }

    /** @throws OptimisticLockingFailureException if a row has changed since it was loaded */
    void updateRows(List<Inventory> rows) {
        if (!vendor.isEmbedded()
                && rows.stream()
                        .allMatch(
                                row -> row.getLocation().equals(rows.getFirst().getLocation()))) {
            rows.stream()
                    .sorted(Comparator.comparingLong(Inventory::getProductId))
                    .gather(windowFixed(MAX_ROWS_PER_UPDATE))
                    .forEach(this::updateAtOneLocation);
        } else {
            WRITER.update(db, rows.stream().map(StockRowWriter::toRow).toList());
        }
    }

    /** Costs a server about half as much as an upsert. {@code interval} finds a row's index among the ascending ids, and {@code elt} its value. */
    private void updateAtOneLocation(List<Inventory> rows) {
        List<Long> productIds = rows.stream().map(Inventory::getProductId).toList();
        String rowIndex = "interval(product_id, " + JdbcSupport.joinIds(productIds) + ")";
        var sql = new StringBuilder("update inventory set version = version + 1");
        for (LevelColumn column : LEVEL_COLUMNS) {
            if (rows.stream()
                    .anyMatch(row -> column.getter().applyAsLong(row.getLevel())
                            != column.getter().applyAsLong(row.getLoadedLevel()))) {
                sql.append(", " + column.name() + " = "
                        + createLookup(rowIndex, rows, row -> column.getter().applyAsLong(row.getLevel())));
            }
        }
        if (rows.stream().anyMatch(row -> row.getSafetyStock() != row.getLoadedSafetyStock())) {
            sql.append(", safety_stock = " + createLookup(rowIndex, rows, Inventory::getSafetyStock));
        }
        sql.append(" where location = ? and product_id " + JdbcSupport.createIdPredicate(productIds) + " and version = "
                + createLookup(rowIndex, rows, Inventory::getLoadedVersion));
        if (db.update(sql.toString(), rows.getFirst().getLocation()) != rows.size()) {
            throw new OptimisticLockingFailureException(
                    "At least one of %d rows in inventory has a stale version".formatted(rows.size()));
        }
    }

    private static String createLookup(String rowIndex, List<Inventory> rows, ToLongFunction<Inventory> getter) {
        var lookup = new StringBuilder("elt(").append(rowIndex);
        rows.forEach(row -> lookup.append(',').append(getter.applyAsLong(row)));
        return lookup.append(')').toString();
    }

    /** See {@link InventoryRepository#saveDifferences}. */
    void addDifferences(List<Inventory> rows, Function<Inventory, AvailabilityRange> ranges) {
        int[] rowCounts = rows.isEmpty()
                ? new int[0]
                : db.batchUpdate(
                        """
                update inventory
                set available = available + ?, reserved = reserved + ?, committed = committed + ?, version = version + 1
                where product_id = ? and location = ? and pooled = ? and shortfall + backordered + safety_stock = 0
                    and available between ? and ? and reserved + ? >= 0 and committed + ? >= 0""",
                        rows.stream()
                                .map(row -> toDifferenceRow(row, ranges.apply(row)))
                                .toList());
        if (Arrays.stream(rowCounts).anyMatch(rowCount -> rowCount != 1)) {
            throw new StockStateConflictException(
                    "A conditional update of " + rows.size() + " stock rows missed at least one");
        }
    }

    private static Object[] toDifferenceRow(Inventory row, AvailabilityRange range) {
        StockLevel loaded = row.getLoadedLevel();
        long available = row.getLevel().available() - loaded.available();
        long reserved = row.getLevel().reserved() - loaded.reserved();
        long committed = row.getLevel().committed() - loaded.committed();
        return new Object[] {
            available,
            reserved,
            committed,
            row.getProductId(),
            row.getLocation(),
            row.isPooled(),
            range.min() - Math.min(available, 0),
            range.max() - Math.max(available, 0),
            reserved,
            committed
        };
    }

    private static @Nullable Object[] toRow(Inventory row) {
        StockLevel level = row.getLevel();
        return JdbcSupport.toParameters(
                row.getProductId(),
                row.getLocation(),
                level.available(),
                level.reserved(),
                level.committed(),
                level.shortfall(),
                level.backordered(),
                row.getSafetyStock(),
                row.getNextVersion());
    }
}
