package dev.holdfast.platform.jdbc;

import dev.holdfast.platform.error.InvalidConfigurationException;
import dev.holdfast.platform.jdbc.pool.JdbcUrl;
import java.sql.Connection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that differs between the databases that Holdfast runs on. */
public enum DatabaseVendor {
    MYSQL,
    MARIADB,
    EMBEDDED;

    public static DatabaseVendor of(@Nullable String url) {
        if (url == null || url.isBlank()) {
            return EMBEDDED;
        } else if (url.startsWith("jdbc:mysql:")) {
            return MYSQL;
        } else if (url.startsWith("jdbc:mariadb:")) {
            return MARIADB;
        }
        throw new InvalidConfigurationException(
                "SPRING_DATASOURCE_URL does not name a supported database.",
                "Start it with jdbc:mysql:// or jdbc:mariadb://, or leave it unset for the embedded database.");
    }

    public boolean isEmbedded() {
        return this == EMBEDDED;
    }

    /** The isolation level that reads all tables as of one moment, and locks nothing. */
    public int getSnapshotIsolation() {
        return isEmbedded() ? Connection.TRANSACTION_SERIALIZABLE : Connection.TRANSACTION_REPEATABLE_READ;
    }

    /** Goes after a table's name, where a server's planner is known to choose badly. */
    public String getForceIndexHint(String name) {
        return isEmbedded() ? "" : " force index (" + name + ")";
    }

    /** Whether a binary column has a bit set, numbered as {@link java.util.BitSet} does. */
    public String createBitTest(String column, int bitIndex) {
        return isEmbedded()
                ? "bitget(%s, %d)".formatted(column, bitIndex)
                : "ascii(substring(%s, %d, 1)) & %d"
                        .formatted(column, bitIndex / Byte.SIZE + 1, 1 << (bitIndex % Byte.SIZE));
    }

    /** MariaDB's driver would require TLS, which its server does not offer by default. */
    public String getDefaultParameters(JdbcUrl url) {
        String common = "connectTimeout=1000&rewriteBatchedStatements=true";
        if (this == MYSQL) {
            return common + "&useLocalSessionState=true";
        }
        return url.configuresTls() ? common : common + "&sslMode=disable";
    }

    /**
     * Times out a row lock wait after a second, and has the server end the transaction of a client that froze. MySQL
     * can only time out whole idle connections, so its limit must be longer than the pool's keep-alive.
     */
    public String getSessionTimeoutSql() {
        String server = "set session innodb_lock_wait_timeout = 1";
        return switch (this) {
            case MYSQL -> server + ", wait_timeout = 45";
            case MARIADB -> server + ", idle_transaction_timeout = 10";
            case EMBEDDED -> "set lock_timeout 1000";
        };
    }

    /** A table's {@code twin} needs the same index names on a server, and others on H2, where they are global. */
    public Map<String, String> getMigrationPlaceholders() {
        String cappedLevel = "generated always as (least(greatest(available - safety_stock - backordered, 0), 100))";
        String options = "engine = InnoDB row_format = %s character set utf8mb4 collate utf8mb4_bin";
        return isEmbedded()
                ? Map.of(
                        "table_options",
                        "",
                        "compressed_table_options",
                        "",
                        "ledger_partitions",
                        "",
                        "twin",
                        "twin_",
                        "capped_level",
                        "invisible " + cappedLevel)
                : Map.of(
                        "table_options",
                        options.formatted("dynamic"),
                        "compressed_table_options",
                        options.formatted("compressed"),
                        "ledger_partitions",
                        "partition by range columns (recorded_at) (partition future values less than (maxvalue))",
                        "twin",
                        "",
                        "capped_level",
                        cappedLevel + " virtual invisible");
    }
}
