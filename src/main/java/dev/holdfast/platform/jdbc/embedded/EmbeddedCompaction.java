package dev.holdfast.platform.jdbc.embedded;

import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Bounds the size of the append-only database file by rewriting it while the pools are suspended. */
final class EmbeddedCompaction {
    private static final Logger log = LoggerFactory.getLogger(EmbeddedCompaction.class);
    private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(3);
    private static final Duration DRAIN_POLL_INTERVAL = Duration.ofMillis(2);
    private static final long MAX_DRAIN_GROWTH_BYTES = 64 << 20;
    private static final Duration RETRY_DELAY = Duration.ofSeconds(10);

    /** A compaction takes time in proportion to the data, so the growth between two of them scales with it too. */
    private static final int GROWTH_FACTOR = 4;

    private final EmbeddedStore store;
    private final EmbeddedPools pools;
    private final long thresholdBytes;

    /** Zero until the first compaction, because after a crash the file's size says nothing about the data's. */
    private long compactedBytes;

    private long nextAttemptNanos = System.nanoTime();

    EmbeddedCompaction(EmbeddedStore store, EmbeddedPools pools, long thresholdBytes) {
        this.store = store;
        this.pools = pools;
        this.thresholdBytes = thresholdBytes;
    }

    /** Due early on a nearly full disk, while there is still space for the copy. */
    boolean isDue() {
        long diskLimit = Math.max(store.getFreeBytes(), EmbeddedStore.MIN_FREE_BYTES);
        return getGrowthBytes() > Math.min(getGrowthLimit(), diskLimit) && System.nanoTime() - nextAttemptNanos >= 0;
    }

    /** @throws SQLException if the database cannot be reopened */
    void run() throws SQLException {
        long startNanos = System.nanoTime();
        pools.suspend();
        try {
            drainPools();
            long originalBytes = store.getFileBytes();
            boolean compacted = tryCompact();
            store.reopen();
            if (compacted) {
                log.info(
                        "Compacted the embedded database from {} to {} bytes in {} ms",
                        originalBytes,
                        compactedBytes,
                        Duration.ofNanos(System.nanoTime() - startNanos).toMillis());
            }
        } finally {
            pools.evict();
            pools.resume();
        }
    }

    /** Limits both time and growth, since a transaction may keep writing, or wait for a second connection. */
    private void drainPools() {
        long deadline = System.nanoTime() + DRAIN_TIMEOUT.toNanos();
        long maxFileBytes = store.getFileBytes() + MAX_DRAIN_GROWTH_BYTES;
        while (pools.countActiveConnections() > 0) {
            if (System.nanoTime() - deadline > 0 || store.getFileBytes() > maxFileBytes) {
                log.warn("Compaction is closing {} active connections", pools.countActiveConnections());
                return;
            }
            LockSupport.parkNanos(DRAIN_POLL_INTERVAL.toNanos());
        }
    }

    private boolean tryCompact() {
        try {
            store.compactAndShutDown();
            compactedBytes = store.getFileBytes();
            return true;
        } catch (SQLException e) {
            log.warn("Compaction failed and left the file intact; retrying in {} s", RETRY_DELAY.toSeconds(), e);
            nextAttemptNanos = System.nanoTime() + RETRY_DELAY.toNanos();
            return false;
        }
    }

    private long getGrowthBytes() {
        return store.getFileBytes() - compactedBytes;
    }

    private long getGrowthLimit() {
        return thresholdBytes + GROWTH_FACTOR * compactedBytes;
    }
}
