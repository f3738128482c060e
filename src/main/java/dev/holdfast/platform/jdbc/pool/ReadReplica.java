package dev.holdfast.platform.jdbc.pool;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.error.InvalidConfigurationException;
import dev.holdfast.platform.jdbc.DatabaseVendor;
import dev.holdfast.platform.jdbc.JdbcSupport;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.springframework.boot.jdbc.autoconfigure.DataSourceProperties;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;

/**
 * Runs heavy reads on the replica while it is at most {@link #MAX_LAG} behind, and otherwise on the primary. The lag is the
 * age of a heartbeat, which needs no replication privilege, and which a server that is not a replica never gets.
 */
@Component
public class ReadReplica implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ReadReplica.class);
    private static final Duration MAX_LAG = Duration.ofSeconds(2);
    private static final int CONNECTION_COUNT = 6;

    private final @Nullable HikariDataSource pool;
    private final JdbcTemplate db;
    private final Clock clock;

    /** The primary's time up to which the replica is known to have every commit. */
    private volatile Instant replicatedThrough = Instant.EPOCH;

    private boolean wasUsable;

    ReadReplica(
            ReplicaProperties replica,
            DataSourceProperties primary,
            JdbcTemplate db,
            Clock clock,
            MeterRegistry meters) {
        this.db = db;
        this.clock = clock;
        this.pool = replica.url().isBlank() ? null : createPool(replica, primary, meters);
        if (pool != null) {
            Gauge.builder("holdfast.replica.usable", () -> isUsable() ? 1 : 0).register(meters);
            Gauge.builder(
                            "holdfast.replica.lag",
                            () -> replicatedThrough.equals(Instant.EPOCH) ? Double.NaN : getLag().toMillis() / 1000.0)
                    .baseUnit("seconds")
                    .register(meters);
        }
    }

    public boolean isConfigured() {
        return pool != null;
    }

    /** {@code query} may miss the latest commits, and runs again on the primary if the replica fails. Call it outside a transaction. */
    public <T> T read(Supplier<T> query) {
        if (pool != null && isUsable()) {
            try {
                return BulkheadDataSource.routeTo(pool).call(query::get);
            } catch (DataAccessException | TransactionException e) {
                log.debug("A read failed on the replica", e);
            }
        }
        return query.get();
    }

    @Scheduled(fixedDelay = 250)
    @OperationName("ReadReplica.writeHeartbeat")
    void writeHeartbeat() {
        try {
            if (pool != null) {
                db.update("update heartbeat set written_at = utc_timestamp(3)");
            }
        } catch (DataAccessException e) {
            log.debug("The heartbeat was not written", e);
        }
    }

    @Scheduled(fixedDelay = 250)
    @OperationName("ReadReplica.readHeartbeat")
    void readHeartbeat() {
        if (pool == null) {
            return;
        }
        String reason = "it is more than " + MAX_LAG.toSeconds() + " s behind";
        try {
            replicatedThrough = requireNonNull(new JdbcTemplate(pool)
                    .queryForObject(
                            "select written_at from heartbeat", (row, _) -> JdbcSupport.getInstant(row, "written_at")));
        } catch (DataAccessException e) {
            reason = e.getMostSpecificCause().toString();
        }
        if (isUsable() != wasUsable) {
            wasUsable = !wasUsable;
            log.atLevel(wasUsable ? Level.INFO : Level.WARN)
                    .log(wasUsable ? "The replica is in use" : "The replica is left out: " + reason);
        }
    }

    private boolean isUsable() {
        return getLag().compareTo(MAX_LAG) <= 0;
    }

    private Duration getLag() {
        return Duration.between(replicatedThrough, clock.instant());
    }

    private static HikariDataSource createPool(
            ReplicaProperties replica, DataSourceProperties primary, MeterRegistry meters) {
        if (DatabaseVendor.of(primary.getUrl()).isEmbedded()
                || !replica.url().matches("jdbc:(mysql|mariadb)://[^/,]+/.+")) {
            throw new InvalidConfigurationException(
                    "HOLDFAST_REPLICA_URL must name one server, and needs SPRING_DATASOURCE_URL.",
                    "Write it as jdbc:mysql://replica:3306/holdfast.");
        }
        JdbcUrl url = JdbcUrl.parse(replica.url());
        var pool = new HikariDataSource();
        pool.setPoolName("holdfast-replica");
        pool.setJdbcUrl(
                url.withDefaults(DatabaseVendor.of(replica.url()).getDefaultParameters(url) + "&socketTimeout=10000")
                        .formatForHost(url.hosts().getFirst()));
        pool.setUsername(replica.username() == null ? primary.getUsername() : replica.username());
        pool.setPassword(replica.password() == null ? primary.getPassword() : replica.password());
        pool.setReadOnly(true);
        pool.setMaximumPoolSize(CONNECTION_COUNT);
        pool.setConnectionTimeout(500);
        pool.setValidationTimeout(250);
        pool.setInitializationFailTimeout(-1);
        pool.setMetricRegistry(meters);
        return pool;
    }

    @Override
    public void close() {
        if (pool != null) {
            pool.close();
        }
    }
}
