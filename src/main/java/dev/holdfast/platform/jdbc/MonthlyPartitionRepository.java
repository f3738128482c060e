package dev.holdfast.platform.jdbc;

import static java.util.stream.Collectors.joining;

import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;

/**
 * A server's table with a partition for each month, and a last one, {@code future}, for whatever is later. Rows are
 * never copied or dropped while it is locked: a partition's rows first move to an exchange table, by an exchange of files,
 * and it is the caller's job to empty that table again. Use it in a {@link MaintenanceExecutor} session.
 */
public final class MonthlyPartitionRepository {
    private static final String FUTURE = "future";
    private static final DateTimeFormatter PARTITION_NAME_FORMAT =
            DateTimeFormatter.ofPattern("'p'uuuuMM", Locale.ROOT);

    private final JdbcTemplate db;
    private final String table;
    private final String exchangeTable;

    public MonthlyPartitionRepository(JdbcTemplate db, String table, String exchangeTable) {
        this.db = db;
        this.table = table;
        this.exchangeTable = exchangeTable;
    }

    /** Oldest first. The first also takes whatever is earlier. */
    public List<YearMonth> listMonths() {
        return db.query(
                "select partition_name from information_schema.partitions where table_schema = database()"
                        + " and table_name = ? and partition_name <> ? order by partition_ordinal_position",
                (row, n) -> YearMonth.parse(row.getString(1), PARTITION_NAME_FORMAT),
                table,
                FUTURE);
    }

    /** Adds the months that are missing, starting with {@code first} if there are none. */
    public void addMonths(YearMonth first, YearMonth last, boolean canLockTables) {
        List<YearMonth> months = listMonths();
        YearMonth next =
                months.isEmpty() ? first : months.get(months.size() - 1).plusMonths(1);
        if (!next.isAfter(last)) {
            String added = Stream.iterate(next, month -> !month.isAfter(last), month -> month.plusMonths(1))
                    .map(month -> "partition %s values less than ('%s'), "
                            .formatted(
                                    PARTITION_NAME_FORMAT.format(month),
                                    month.plusMonths(1).atDay(1)))
                    .collect(joining());
            String alterClause =
                    "reorganize partition future into (" + added + "partition future values less than (maxvalue))";
            if (canLockTables) {
                detachRowsAndAlter(FUTURE, alterClause);
            } else {
                // Copies whatever rows the partition has, which is slower but needs no lock to lose none.
                db.execute("alter table " + table + " " + alterClause);
            }
        }
    }

    public void detachMonth(YearMonth month) {
        detachRowsAndAlter(
                PARTITION_NAME_FORMAT.format(month), "drop partition " + PARTITION_NAME_FORMAT.format(month));
    }

    public void discardDetachedRows() {
        if (hasRows(exchangeTable)) {
            TableLock.runWithLockedTables(
                    db, List.of(exchangeTable), () -> db.execute("truncate table " + exchangeTable));
        }
    }

    private void detachRowsAndAlter(String partition, String alterClause) {
        TableLock.runWithLockedTables(db, List.of(table, exchangeTable), () -> {
            if (hasRows(table + " partition (" + partition + ")")) {
                Assert.state(!hasRows(exchangeTable), () -> exchangeTable + " is not empty");
                db.execute(
                        "alter table " + table + " exchange partition " + partition + " with table " + exchangeTable);
            }
            db.execute("alter table " + table + " " + alterClause);
        });
    }

    private boolean hasRows(String source) {
        return !db.queryForList("select 1 from " + source + " limit 1").isEmpty();
    }
}
