package dev.holdfast.platform.jdbc.pool;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.holdfast.platform.DataDirectory;
import dev.holdfast.platform.HoldfastProperties;
import dev.holdfast.platform.Workload;
import dev.holdfast.platform.jdbc.DatabaseVendor;
import dev.holdfast.platform.jdbc.embedded.EmbeddedDatabase;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.flyway.autoconfigure.FlywayConfigurationCustomizer;
import org.springframework.boot.jdbc.autoconfigure.DataSourceProperties;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.boot.web.server.servlet.ConfigurableServletWebServerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcTemplate;

/** Turns a plain database URL, or none, into connection pools and a migrated schema. */
@Configuration(proxyBeanMethods = false)
class DataSourceConfiguration {
    @Bean
    DatabaseVendor vendor(DataSourceProperties properties) {
        return DatabaseVendor.of(properties.getUrl());
    }

    @Bean
    BulkheadDataSource dataSource(
            DatabaseVendor vendor,
            DataSourceProperties dataSourceProperties,
            HoldfastProperties properties,
            Environment environment,
            MeterRegistry meters)
            throws IOException {
        DataSource primary =
                vendor.isEmbedded() ? null : new PrimaryDataSource(vendor, dataSourceProperties, Duration.ofMinutes(1));
        if (primary != null) {
            ServerSettings.verify(primary, vendor);
        }
        Map<Workload, HikariDataSource> pools = new EnumMap<>(Workload.class);
        for (Workload workload : Workload.values()) {
            HikariDataSource pool =
                    Binder.get(environment).bindOrCreate("spring.datasource.hikari", HikariDataSource.class);
            if (primary == null) {
                EmbeddedDatabase.configurePool(pool, DataDirectory.resolveOrCreate(properties));
            } else {
                pool.setDataSource(primary);
            }
            pool.setPoolName("holdfast-" + workload.getLabel());
            pool.setMaximumPoolSize(workload.getConnectionCount());
            if (workload == Workload.ORDER_BATCHES) {
                pool.setMaximumPoolSize(Math.max(workload.getConnectionCount(), properties.getOrderWorkerCount()));
                // Nearly all of its work is transactions, and switching auto-commit costs two round trips each.
                pool.setAutoCommit(false);
            }
            pool.setConnectionInitSql(vendor.getSessionTimeoutSql());
            pool.setExceptionOverride(new UnwritableConnectionEviction());
            pool.setMetricRegistry(meters);
            pools.put(workload, pool);
        }
        return new BulkheadDataSource(pools, new ConnectionUsageTracker(meters));
    }

    @Bean
    FlywayConfigurationCustomizer migrations(DatabaseVendor vendor, DataSourceProperties properties, Clock clock) {
        return flyway -> {
            Map<String, String> placeholders = new HashMap<>(vendor.getMigrationPlaceholders());
            placeholders.put("migration_time", LocalDate.now(clock).plusDays(1) + " 00:00:00");
            flyway.placeholders(placeholders);
            if (!vendor.isEmbedded()) {
                // A migration may take longer than the pool's timeouts allow.
                flyway.dataSource(new PrimaryDataSource(vendor, properties, Duration.ZERO));
            }
        };
    }

    /** Ticks in milliseconds, the precision that is stored, so a time reads back as it was first shown. */
    @Bean
    Clock clock(DatabaseVendor vendor, DataSource pool) {
        if (vendor.isEmbedded()) {
            return Clock.tickMillis(ZoneOffset.UTC);
        }
        JdbcTemplate db = new JdbcTemplate(pool);
        return new DatabaseClock(
                () -> requireNonNull(db.queryForObject("select utc_timestamp(6)", LocalDateTime.class))
                        .toInstant(ZoneOffset.UTC),
                System::nanoTime);
    }

    /** A trial on the embedded database is not open to the network unless {@code server.address} says so. */
    @Bean
    WebServerFactoryCustomizer<ConfigurableServletWebServerFactory> loopbackWhenEmbedded(
            DatabaseVendor vendor, ServerProperties server) {
        return factory -> {
            if (vendor.isEmbedded() && server.getAddress() == null) {
                factory.setAddress(InetAddress.getLoopbackAddress());
            }
        };
    }
}
