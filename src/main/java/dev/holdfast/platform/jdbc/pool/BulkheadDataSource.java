package dev.holdfast.platform.jdbc.pool;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.holdfast.platform.Operation;
import dev.holdfast.platform.Workload;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.AbstractDataSource;

/** Routes each borrower to the pool of its {@link Workload}. While the database is down, it fails without waiting. */
public final class BulkheadDataSource extends AbstractDataSource implements AutoCloseable {
    /** For a request whose pool is busy. A pool's own timeout is short, because it also bounds the wait in an outage. */
    private static final Duration BUSY_POOL_TIMEOUT = Duration.ofSeconds(15);

    private static final Duration FAIL_FAST_DURATION = Duration.ofMillis(250);

    private static final ScopedValue<DataSource> ROUTED_SOURCE = ScopedValue.newInstance();

    private record Outage(Throwable cause, long detectedNanos) {}

    private final Map<Workload, HikariDataSource> pools;
    private final ConnectionUsageTracker usage;
    private volatile @Nullable Outage lastOutage;

    BulkheadDataSource(Map<Workload, HikariDataSource> pools, ConnectionUsageTracker usage) {
        this.pools = pools;
        this.usage = usage;
    }

    /** Makes whatever the result runs borrow from {@code source} instead. */
    static ScopedValue.Carrier routeTo(DataSource source) {
        return ScopedValue.where(ROUTED_SOURCE, source);
    }

    public List<HikariDataSource> getPools() {
        return List.copyOf(pools.values());
    }

    /** Opens connections that belong to no pool. */
    public DataSource getUnpooledDataSource() {
        return getPools().getFirst().getDataSource();
    }

    @Override
    public Connection getConnection() throws SQLException {
        if (ROUTED_SOURCE.isBound()) {
            return ROUTED_SOURCE.get().getConnection();
        }
        Operation operation = Operation.getCurrent();
        long startNanos = System.nanoTime();
        while (true) {
            Outage outage = lastOutage;
            if (outage != null && System.nanoTime() - outage.detectedNanos() < FAIL_FAST_DURATION.toNanos()) {
                throw new SQLTransientConnectionException("The database is unavailable", outage.cause());
            }
            try {
                return usage.trackConnection(
                        requireNonNull(pools.get(operation.workload())).getConnection(), operation);
            } catch (SQLTransientConnectionException e) {
                // Without a cause, the pool was only busy.
                if (e.getCause() != null) {
                    lastOutage = new Outage(e.getCause(), System.nanoTime());
                    throw e;
                }
                boolean isRequest = operation.workload().getMaxConcurrentRequests() > 0
                        && operation.workload() != Workload.MONITORING;
                if (!isRequest || System.nanoTime() - startNanos > BUSY_POOL_TIMEOUT.toNanos()) {
                    usage.logPoolExhaustion(operation);
                    throw e;
                }
            }
        }
    }

    @Override
    public Connection getConnection(String username, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException("The pools have fixed credentials");
    }

    @Override
    public void close() {
        pools.values().forEach(HikariDataSource::close);
    }
}
