package dev.holdfast.platform.jdbc.pool;

import dev.holdfast.platform.error.InvalidConfigurationException;
import dev.holdfast.platform.jdbc.DatabaseVendor;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The variables of a database server that correctness depends on. Each is either corrected per session, or rejected. */
record ServerSettings(Map<String, String> variables) {
    private static final Logger log = LoggerFactory.getLogger(ServerSettings.class);

    private static final String QUERY = """
            show variables where variable_name in ('version', 'read_only', 'innodb_read_only', 'wsrep_on', 'log_bin',
                'binlog_format', 'sync_binlog', 'innodb_flush_log_at_trx_commit', 'check_constraint_checks')""";

    /** The planner dives into the index for every list of keys, because a sale outdates its statistics. */
    private static final String SESSION_CORRECTIONS = """
            set session sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION', foreign_key_checks = 1, unique_checks = 1,
                sql_select_limit = 18446744073709551615, sql_big_selects = 1, sql_safe_updates = 0, sql_auto_is_null = 0,
                completion_type = 'NO_CHAIN', eq_range_index_dive_limit = 0""";

    /** With {@code wsrep_sync_wait}, a transaction starts only after the node has applied all earlier commits. */
    private static final String GALERA_CORRECTIONS = ", wsrep_sync_wait = 7, wsrep_dirty_reads = 0";

    static ServerSettings read(Statement statement) throws SQLException {
        Map<String, String> variables = new HashMap<>();
        for (String query : List.of(QUERY, "show status like 'wsrep_ready'")) {
            try (ResultSet rows = statement.executeQuery(query)) {
                while (rows.next()) {
                    variables.put(rows.getString(1), rows.getString(2));
                }
            }
        }
        return new ServerSettings(variables);
    }

    /** Rejects to start on a server whose settings no session can correct. */
    static void verify(DataSource server, DatabaseVendor expectedVendor) {
        try (Connection connection = server.getConnection();
                Statement statement = connection.createStatement()) {
            ServerSettings settings = read(statement);
            requireVendor(
                    settings.getValue("version").contains("MariaDB") ? DatabaseVendor.MARIADB : DatabaseVendor.MYSQL,
                    expectedVendor);
            settings.requireDurable();
        } catch (SQLException e) {
            // MySQL's default authentication stops MariaDB's driver before it can read the version.
            if (String.valueOf(e.getMessage()).contains("RSA public key")) {
                requireVendor(DatabaseVendor.MYSQL, expectedVendor);
            }
            throw new InvalidConfigurationException(
                    "No database host accepts writes. " + e.getMessage(),
                    "Check SPRING_DATASOURCE_URL, SPRING_DATASOURCE_USERNAME and SPRING_DATASOURCE_PASSWORD.");
        }
    }

    boolean isGalera() {
        return isOn("wsrep_on");
    }

    String getSessionCorrections() {
        return SESSION_CORRECTIONS
                + (variables.containsKey("check_constraint_checks") ? ", check_constraint_checks = 1" : "")
                + (isGalera() ? GALERA_CORRECTIONS : "");
    }

    void requireWritable() throws SQLException {
        for (String name : List.of("read_only", "innodb_read_only")) {
            if (isOn(name)) {
                throw new SQLException("the server is read-only (%s=%s)".formatted(name, getValue(name)));
            }
        }
        if (isGalera() && !isOn("wsrep_ready")) {
            throw new SQLException("the Galera node is outside the primary component (wsrep_ready=OFF)");
        }
    }

    private void requireDurable() {
        String flushMode = getValue("innodb_flush_log_at_trx_commit");
        if (flushMode.equals("0") || flushMode.equals("2")) {
            throw new InvalidConfigurationException(
                    "The database has innodb_flush_log_at_trx_commit=" + flushMode
                            + ", so a crash loses acknowledged orders.",
                    "Set innodb_flush_log_at_trx_commit=1 on the server.");
        }
        if (isOn("log_bin") && getValue("binlog_format").equals("STATEMENT")) {
            throw new InvalidConfigurationException(
                    "The database has binlog_format=STATEMENT, which cannot log writes at READ COMMITTED.",
                    "Set binlog_format=ROW on the server.");
        }
        if (isOn("log_bin") && !getValue("sync_binlog").equals("1")) {
            log.warn(
                    "The database has sync_binlog={}. Set it to 1, or a power failure can lose the latest commits.",
                    getValue("sync_binlog"));
        }
    }

    /** Each driver connects to the other's server too, and then loses fractions of a second or fails to lock. */
    private static void requireVendor(DatabaseVendor actual, DatabaseVendor expected) {
        if (actual != expected) {
            throw new InvalidConfigurationException(
                    "The database URL names the wrong driver for this server.",
                    "Start SPRING_DATASOURCE_URL with jdbc:" + actual.name().toLowerCase(Locale.ROOT) + "://");
        }
    }

    private boolean isOn(String name) {
        return !getValue(name).equals("OFF");
    }

    private String getValue(String name) {
        return variables.getOrDefault(name, "OFF");
    }
}
