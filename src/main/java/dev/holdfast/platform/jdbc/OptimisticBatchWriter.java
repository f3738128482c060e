package dev.holdfast.platform.jdbc;

import static java.util.stream.Gatherers.windowFixed;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Optimistic locking for many rows in one statement, where Hibernate would send a statement for each. A row is an array
 * of the fixed columns, the mutable columns and the new version.
 */
public final class OptimisticBatchWriter {
    private static final int ROWS_PER_STATEMENT = 1_000;

    /** An upsert counts 2 for a row that it changed, and at most 1 for a row that it inserted or left as it was. */
    private static final int COUNT_PER_UPDATED_ROW = 2;

    private final String table;
    private final String insertClause;
    private final String rowPlaceholders;
    private final String updateClause;

    /** Both lists are comma-separated. {@code fixedColumns} has the key and every other column that cannot be null. */
    public OptimisticBatchWriter(String table, String fixedColumns, String mutableColumns) {
        String columns = fixedColumns + ", " + mutableColumns + ", version";
        this.table = table;
        this.insertClause = "insert into %s (%s) values ".formatted(table, columns);
        this.rowPlaceholders = "(" + columns.replaceAll("\\w+", "?") + ")";
        // The version is assigned last, because each condition sees the assignments before it.
        this.updateClause = " on duplicate key update "
                + (mutableColumns + ", version")
                        .replaceAll("\\w+", "$0 = case when version + 1 = values(version) then values($0) else $0 end");
    }

    /** A row that exists already is a duplicate key, which is a conflict too. */
    public void insert(JdbcTemplate db, List<@Nullable Object[]> rows) {
        JdbcSupport.executeBatch(db, insertClause + rowPlaceholders, rows);
    }

    /**
     * Locks and updates the rows in the order given. Call it in a transaction, which the exception must roll back.
     *
     * @throws OptimisticLockingFailureException if a row is missing, or is not at the version before its new one
     */
    public void update(JdbcTemplate db, List<@Nullable Object[]> rows) {
        for (List<@Nullable Object[]> chunk :
                rows.stream().gather(windowFixed(ROWS_PER_STATEMENT)).toList()) {
            String values = String.join(",", Collections.nCopies(chunk.size(), rowPlaceholders));
            int rowCount = db.update(insertClause + values + updateClause, statement -> {
                int index = 1;
                for (@Nullable Object[] row : chunk) {
                    for (Object value : row) {
                        JdbcSupport.bindParameter(statement, index++, value);
                    }
                }
            });
            if (rowCount != COUNT_PER_UPDATED_ROW * chunk.size()) {
                throw new OptimisticLockingFailureException(
                        "At least one of %d rows in %s has a stale version".formatted(chunk.size(), table));
            }
        }
    }
}
