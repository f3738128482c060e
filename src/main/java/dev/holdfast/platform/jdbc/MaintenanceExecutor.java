package dev.holdfast.platform.jdbc;

import static java.util.Objects.requireNonNull;

import dev.holdfast.platform.jdbc.pool.BulkheadDataSource;
import dev.holdfast.platform.jdbc.pool.PrimaryDataSource;
import java.time.Instant;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs a job that changes tables, on one instance at a time. */
@Component
public class MaintenanceExecutor {
    /** Lock names are shared by all of a server's schemas, and have at most 64 characters. */
    private static final String LOCK_NAME_SQL = "left(concat('holdfast.', database()), 64)";

    /** The job must write through this and nothing else. */
    public record Session(JdbcTemplate db, TransactionTemplate transaction) {}

    private final DatabaseVendor vendor;
    private final DataSource unpooled;
    private final Session pooled;
    private final ReentrantLock embeddedLock = new ReentrantLock();

    MaintenanceExecutor(
            DatabaseVendor vendor, BulkheadDataSource dataSource, JdbcTemplate db, TransactionTemplate transaction) {
        this.vendor = vendor;
        this.unpooled = dataSource.getUnpooledDataSource();
        this.pooled = new Session(db, transaction);
    }

    /**
     * Whether the job can exclude all other writers from a table. Galera confines {@code LOCK TABLES} and
     * {@code GET_LOCK} to one node, so a job there must be safe beside writers and beside a second run.
     */
    public boolean canLockTables() {
        return unpooled instanceof PrimaryDataSource primary && !primary.isGalera();
    }

    /** Does nothing, and returns false, while another job runs. */
    public boolean runExclusively(Consumer<Session> job) {
        return vendor.isEmbedded() ? runWithLocalLock(job) : runWithServerLock(job);
    }

    /** The earlier of this time and the server's, so that one clock that is ahead cannot make a job due. */
    public Instant capAtServerTime(Instant time) {
        if (vendor.isEmbedded()) {
            return time;
        }
        Instant server = Instant.ofEpochSecond(
                requireNonNull(pooled.db().queryForObject("select unix_timestamp()", Long.class)));
        return server.isBefore(time) ? server : time;
    }

    private boolean runWithLocalLock(Consumer<Session> job) {
        if (!embeddedLock.tryLock()) {
            return false;
        }
        try {
            job.accept(pooled);
            return true;
        } finally {
            embeddedLock.unlock();
        }
    }

    /** The lock is scoped to the connection that does the work, so a job that lost it can do no more. */
    private boolean runWithServerLock(Consumer<Session> job) {
        try (var connection = new SingleConnectionDataSource(DataSourceUtils.getConnection(unpooled), true)) {
            JdbcTemplate db = new JdbcTemplate(connection);
            if (!Boolean.TRUE.equals(db.queryForObject("select get_lock(" + LOCK_NAME_SQL + ", 0)", Boolean.class))) {
                return false;
            }
            db.execute(
                    vendor.getSessionTimeoutSql() + ", lock_wait_timeout = 1, " + TableLock.DEFAULT_IDLE_TIMEOUT_SQL);
            db.execute("set session transaction isolation level read committed");
            job.accept(new Session(db, new TransactionTemplate(new JdbcTransactionManager(connection))));
            // Closing frees it too, but only a moment later.
            db.execute("do release_lock(" + LOCK_NAME_SQL + ")");
            return true;
        }
    }
}
