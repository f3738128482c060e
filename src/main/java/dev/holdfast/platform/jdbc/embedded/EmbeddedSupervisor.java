package dev.holdfast.platform.jdbc.embedded;

import com.zaxxer.hikari.HikariDataSource;
import dev.holdfast.platform.jdbc.SqlErrorCategory;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Polls the embedded database, to compact it when that is due and to reopen it after a failed write. */
final class EmbeddedSupervisor implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(EmbeddedSupervisor.class);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);
    private static final Duration RECOVERY_INTERVAL = Duration.ofSeconds(1);

    private final EmbeddedStore store;
    private final EmbeddedPools pools;
    private final EmbeddedCompaction compaction;

    /** Not Spring's scheduler, whose threads may all be waiting for a connection. */
    private final ScheduledExecutorService executor =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("embedded-database-"));

    private boolean available = true;
    private long nextRecoveryNanos;

    EmbeddedSupervisor(Path dataDirectory, List<HikariDataSource> pools, long thresholdBytes) throws SQLException {
        this.store = new EmbeddedStore(dataDirectory);
        this.pools = new EmbeddedPools(pools);
        this.compaction = new EmbeddedCompaction(store, this.pools, thresholdBytes);
        var _ = executor.scheduleWithFixedDelay(this::poll, 0, POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void poll() {
        try {
            if (available) {
                store.checkOpen();
                if (compaction.isDue()) {
                    compaction.run();
                }
            } else if (System.nanoTime() - nextRecoveryNanos >= 0) {
                recover();
            }
        } catch (SQLException | IOException | RuntimeException e) {
            recordOutage(e);
        }
    }

    /** Without connections the pools fail the database health check, and with it readiness. */
    private void recordOutage(Exception cause) {
        pools.setOutageCause(cause);
        nextRecoveryNanos = System.nanoTime() + RECOVERY_INTERVAL.toNanos();
        if (available) {
            available = false;
            log.error(
                    "The embedded database is unavailable{}: {}",
                    SqlErrorCategory.isDiskFull(cause) ? " until its disk has free space" : "",
                    NestedExceptionUtils.getMostSpecificCause(cause).toString());
            pools.evict();
        }
    }

    private void recover() throws SQLException, IOException {
        store.checkWritable();
        store.reopen();
        // A connection that was being opened as the outage began missed the first eviction.
        pools.evict();
        pools.setOutageCause(null);
        available = true;
        log.info("The embedded database is available again");
    }

    /** Waits for a running compaction, since an interrupt would close H2's file channel. */
    @Override
    public void close() {
        executor.close();
        store.close();
    }
}
