package dev.holdfast.platform.jdbc.pool;

import com.zaxxer.hikari.HikariDataSource;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.jdbc.DatabaseVendor;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Closes the pooled connections when their server turns read-only, before any write finds out. Readiness then stays
 * down until {@link PrimaryDataSource} reaches a writable host.
 */
@Component
class PrimaryMonitor {
    private static final Logger log = LoggerFactory.getLogger(PrimaryMonitor.class);

    private final DatabaseVendor vendor;
    private final JdbcTemplate db;
    private final List<HikariDataSource> pools;

    PrimaryMonitor(DatabaseVendor vendor, JdbcTemplate db, BulkheadDataSource dataSource) {
        this.vendor = vendor;
        this.db = db;
        this.pools = dataSource.getPools();
    }

    @Scheduled(fixedDelay = 500)
    @OperationName("PrimaryMonitor.checkPrimary")
    void checkPrimary() {
        if (!vendor.isEmbedded()
                && !Set.of("0", "OFF").contains(db.queryForObject("select @@global.read_only", String.class))) {
            log.warn("The database has turned read-only (read_only=ON). Closing its connections.");
            pools.stream()
                    .filter(HikariDataSource::isRunning)
                    .forEach(pool -> pool.getHikariPoolMXBean().softEvictConnections());
        }
    }
}
