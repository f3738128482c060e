package dev.holdfast.platform.jdbc.pool;

import static java.util.Objects.requireNonNull;

import dev.holdfast.platform.jdbc.DatabaseVendor;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.jdbc.autoconfigure.DataSourceProperties;
import org.springframework.jdbc.datasource.AbstractDriverBasedDataSource;

/**
 * Opens connections to the first host of the URL that accepts writes. Neither driver does so: each takes any host that
 * is reachable, and can reconnect without the session's settings.
 */
public final class PrimaryDataSource extends AbstractDriverBasedDataSource {
    private static final Logger log = LoggerFactory.getLogger(PrimaryDataSource.class);

    /**
     * When Galera aborts a transaction just as a bulk statement ends, MariaDB rolls it back but reports success. The
     * statements after it would commit as a transaction of their own.
     */
    private static final String WITHOUT_BULK_STATEMENTS = "useBulkStmts=false&useBulkStmtsForInserts=false";

    private final JdbcUrl url;
    private final AtomicBoolean isUnavailable = new AtomicBoolean();
    private volatile int lastHostIndex;
    private volatile boolean isGalera;

    PrimaryDataSource(DatabaseVendor vendor, DataSourceProperties properties, Duration socketTimeout) {
        JdbcUrl configured = JdbcUrl.parse(requireNonNull(properties.getUrl()));
        this.url = configured
                .withDefaults(vendor.getDefaultParameters(configured) + "&socketTimeout=" + socketTimeout.toMillis())
                .withOverrides("autoReconnect=false");
        setUsername(properties.getUsername());
        setPassword(properties.getPassword());
    }

    /** Known once a connection has been opened. */
    public boolean isGalera() {
        return isGalera;
    }

    @Override
    protected Connection getConnectionFromDriver(Properties credentials) throws SQLException {
        StringJoiner reasons = new StringJoiner("; ");
        int firstIndex = lastHostIndex;
        for (int offset = 0; offset < url.hosts().size(); offset++) {
            int index = (firstIndex + offset) % url.hosts().size();
            String host = url.hosts().get(index);
            try {
                Connection connection = connect(host, credentials);
                if (isUnavailable.getAndSet(false) || index != lastHostIndex) {
                    log.info("The database at {} accepts writes", host);
                }
                lastHostIndex = index;
                return connection;
            } catch (SQLException e) {
                reasons.add(host + ": " + e.getMessage());
            }
        }
        if (!isUnavailable.getAndSet(true)) {
            log.warn("No database host accepts writes. {}", reasons);
        }
        throw new SQLTransientConnectionException(reasons.toString(), "08001");
    }

    private Connection connect(String host, Properties credentials) throws SQLException {
        boolean usesBulkStatements = !isGalera;
        JdbcUrl effectiveUrl = usesBulkStatements ? url : url.withOverrides(WITHOUT_BULK_STATEMENTS);
        Connection connection = DriverManager.getConnection(effectiveUrl.formatForHost(host), credentials);
        try (Statement statement = connection.createStatement()) {
            ServerSettings settings = ServerSettings.read(statement);
            settings.requireWritable();
            if (!settings.isGalera() || !usesBulkStatements) {
                statement.execute(settings.getSessionCorrections());
                return connection;
            }
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        connection.close();
        isGalera = true;
        return connect(host, credentials);
    }

    /** The URL's {@code connectTimeout} applies instead. */
    @Override
    public void setLoginTimeout(int seconds) {}
}
