package dev.holdfast.platform.jdbc.embedded;

import static java.util.Objects.requireNonNull;

import dev.holdfast.platform.error.InvalidConfigurationException;
import dev.holdfast.platform.jdbc.DatabaseVendor;
import dev.holdfast.platform.jdbc.EmptyDatabaseCheck;
import dev.holdfast.platform.jdbc.JdbcSupport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.support.JdbcUtils;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Moves a shop from the embedded database to an empty MySQL one, atomically, before anything else runs. */
@Component
@ConditionalOnProperty("holdfast.copy-from")
class EmbeddedDatabaseCopyStrategy implements FlywayMigrationStrategy {
    private static final String OPTION = "HOLDFAST_COPY_FROM";
    private static final String HISTORY_TABLE = "flyway_schema_history";
    private static final int BATCH_SIZE = 1_000;

    private final Path sourceDirectory;

    EmbeddedDatabaseCopyStrategy(@Value("${holdfast.copy-from}") String sourceDirectory, DatabaseVendor vendor) {
        if (vendor.isEmbedded()) {
            throw new InvalidConfigurationException(
                    OPTION + " has no database to copy to.", "Set SPRING_DATASOURCE_URL too.");
        }
        this.sourceDirectory = Path.of(sourceDirectory);
    }

    @Override
    public void migrate(Flyway flyway) {
        flyway.migrate();
        DataSource server = flyway.getConfiguration().getDataSource();
        JdbcTemplate target = new JdbcTemplate(server);
        EmptyDatabaseCheck.requireEmptyDatabase(JdbcClient.create(target), OPTION);
        try (var embedded = new SingleConnectionDataSource(
                EmbeddedDatabase.getUrl(sourceDirectory) + ";IFEXISTS=TRUE", "holdfast", "", true)) {
            JdbcTemplate source = new JdbcTemplate(embedded);
            requireSameSchema(source, target);
            if (Files.isWritable(sourceDirectory)) {
                // H2's own lock misses an instance that is compacting or has an outage.
                new EmbeddedLock(sourceDirectory).close();
            }
            new TransactionTemplate(new DataSourceTransactionManager(server)).executeWithoutResult(status -> {
                // Rows come in any order, and their references held where they came from.
                target.execute("set foreign_key_checks = 0");
                source.queryForList(
                                "select table_name from information_schema.tables where table_schema = schema() and table_name <> ? and table_name not like 'spring_session%'",
                                String.class, HISTORY_TABLE)
                        .forEach(table -> copyTable(requireNonNull(table), source, target));
            });
        }
    }

    private void requireSameSchema(JdbcTemplate source, JdbcTemplate target) {
        String versions = "select version from " + HISTORY_TABLE + " where version is not null order by installed_rank";
        try {
            if (!source.queryForList(versions, String.class).equals(target.queryForList(versions, String.class))) {
                throw new InvalidConfigurationException(
                        "The embedded database is from another release.",
                        "Start this release on it once, then copy it.");
            }
        } catch (CannotGetJdbcConnectionException e) {
            throw new InvalidConfigurationException(
                    "There is no embedded database in " + sourceDirectory + ", or it is in use.",
                    "Check " + OPTION + ", and stop the instance that uses it.");
        }
    }

    private static void copyTable(String table, JdbcTemplate source, JdbcTemplate target) {
        target.update("delete from " + table);
        List<@Nullable Object[]> rows = new ArrayList<>();
        Runnable flush = () -> {
            if (!rows.isEmpty()) {
                JdbcSupport.executeBatch(
                        target,
                        "insert into " + table + " values (" + JdbcSupport.createPlaceholders(rows.get(0).length) + ")",
                        rows);
                rows.clear();
            }
        };
        source.query("select * from " + table, (RowCallbackHandler) row -> {
            rows.add(readColumnValues(row));
            if (rows.size() == BATCH_SIZE) {
                flush.run();
            }
        });
        flush.run();
    }

    private static @Nullable Object[] readColumnValues(ResultSet row) throws SQLException {
        ResultSetMetaData columns = row.getMetaData();
        @Nullable Object[] values = new Object[columns.getColumnCount()];
        for (int column = 1; column <= values.length; column++) {
            // As a Timestamp, a time would pass through this machine's zone.
            values[column - 1] = columns.getColumnType(column) == Types.TIMESTAMP
                    ? row.getObject(column, LocalDateTime.class)
                    : JdbcUtils.getResultSetValue(row, column);
        }
        return values;
    }
}
