package dev.holdfast.platform.jdbc;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.LoggerFactory;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Locks tables exclusively for a short time. A pending table lock makes all later statements
 * queue behind it, so this times out early, and lets them run before it retries.
 */
final class TableLock {
    /** The server ends the session of a client that froze, and so frees its locks. */
    static final String DEFAULT_IDLE_TIMEOUT_SQL = "wait_timeout = 45";

    private static final String LOCKED_IDLE_TIMEOUT_SQL = "wait_timeout = 2";
    private static final int MAX_ATTEMPTS = 4;
    private static final long LOCK_TIMEOUT_MILLIS = 100;
    private static final long RETRY_DELAY_MILLIS = 400;

    private TableLock() {}

    /** @throws CannotAcquireLockException if a long transaction is using one of the tables */
    static void runWithLockedTables(JdbcTemplate db, List<String> tables, Runnable work) {
        String lock = tables.stream().collect(joining(" write, ", "lock tables ", " write"));
        db.execute("set session " + LOCKED_IDLE_TIMEOUT_SQL);
        for (int attempt = 1;
                !Boolean.TRUE.equals(db.execute((Statement statement) -> tryLockWithTimeout(statement, lock)));
                attempt++) {
            // A cancel that came too late is reported as a failure, with the lock taken.
            db.execute("unlock tables");
            if (attempt == MAX_ATTEMPTS) {
                throw new CannotAcquireLockException("A long transaction is using " + tables);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_DELAY_MILLIS));
        }
        // A failure ends the session, which unlocks.
        work.run();
        db.execute("unlock tables");
        db.execute("set session " + DEFAULT_IDLE_TIMEOUT_SQL);
    }

    /** By cancelling, since MySQL cannot be told to wait for less than a second. */
    private static boolean tryLockWithTimeout(Statement statement, String lock) throws SQLException {
        var completed = new CompletableFuture<Boolean>();
        CompletableFuture<Void> cancellation = completed
                .completeOnTimeout(false, LOCK_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
                .thenAcceptAsync(inTime -> {
                    if (!inTime) {
                        cancelStatement(statement);
                    }
                });
        try {
            statement.execute(lock);
            return true;
        } catch (SQLException e) {
            if (!completed.getNow(true) || SqlErrorCategory.of(e) == SqlErrorCategory.CONFLICT) {
                return false;
            }
            throw e;
        } finally {
            completed.complete(true);
            // Or a late cancel could hit the next statement.
            cancellation.join();
        }
    }

    private static void cancelStatement(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException e) {
            LoggerFactory.getLogger(TableLock.class)
                    .info("The wait for a table ends only after a second: {}", e.toString());
        }
    }
}
