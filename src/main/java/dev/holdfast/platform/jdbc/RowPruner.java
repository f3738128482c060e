package dev.holdfast.platform.jdbc;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Deletes expired rows in small transactions. Several instances may prune the same table at once. */
@Component
public class RowPruner {
    private static final int ROWS_PER_TRANSACTION = 500;

    private final JdbcClient db;
    private final TransactionTemplate transaction;
    private final Clock clock;

    RowPruner(JdbcClient db, TransactionTemplate transaction, Clock clock) {
        this.db = db;
        this.transaction = transaction;
        this.clock = clock;
    }

    /** Scans the binary primary key {@code keyColumn}, so that no write pays for an index on {@code timeColumn}. */
    public void deleteExpiredRows(String table, String keyColumn, String timeColumn, Duration retention) {
        Instant cutoff = clock.instant().minus(retention);
        byte[] lastKey = null;
        while (true) {
            List<byte[]> keys = new WhereClauseBuilder()
                    .and(keyColumn + " > ?", lastKey)
                    .and(timeColumn + " < ?", cutoff)
                    .select(db, "select " + keyColumn + " from " + table, keyColumn, ROWS_PER_TRANSACTION)
                    .query((row, _) -> row.getBytes(1))
                    .list();
            if (keys.isEmpty()) {
                return;
            }
            // The time is checked again, because a row may have changed since the scan.
            transaction.executeWithoutResult(_ -> db.sql("delete from %s where %s < ? and %s in (%s)"
                            .formatted(table, timeColumn, keyColumn, JdbcSupport.createPlaceholders(keys.size())))
                    .params(JdbcSupport.toParameters(cutoff))
                    .params(keys)
                    .update());
            lastKey = keys.getLast();
        }
    }
}
