package dev.holdfast.platform.jdbc.embedded;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Controls all connection pools of the embedded database as one. */
final class EmbeddedPools {
    private final List<HikariPoolMXBean> pools;
    private final List<EmbeddedDataSource> dataSources;

    EmbeddedPools(List<HikariDataSource> pools) throws SQLException {
        for (HikariDataSource pool : pools) {
            // Hikari starts a pool on first use, and only a started pool can be suspended.
            pool.getConnection().close();
        }
        this.pools = pools.stream().map(HikariDataSource::getHikariPoolMXBean).toList();
        this.dataSources = pools.stream()
                .map(pool -> (EmbeddedDataSource) pool.getDataSource())
                .toList();
    }

    /** Borrowers block until {@link #resume}, and their connection timeout does not run meanwhile. */
    void suspend() {
        pools.forEach(HikariPoolMXBean::suspendPool);
    }

    int countActiveConnections() {
        return pools.stream().mapToInt(HikariPoolMXBean::getActiveConnections).sum();
    }

    /** Closes idle connections now, and active ones when they are returned. */
    void evict() {
        pools.forEach(HikariPoolMXBean::softEvictConnections);
    }

    void resume() {
        pools.forEach(HikariPoolMXBean::resumePool);
    }

    void setOutageCause(@Nullable Exception cause) {
        dataSources.forEach(dataSource -> dataSource.setOutageCause(cause));
    }
}
