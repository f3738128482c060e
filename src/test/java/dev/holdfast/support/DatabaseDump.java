package dev.holdfast.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Reads every value of every table, as a backup would. */
public final class DatabaseDump {
    private DatabaseDump() {}

    public static Set<String> findTablesContaining(JdbcClient db, String text) {
        Set<String> matches = new TreeSet<>();
        List<String> tables = db.sql(
                        "select table_name from information_schema.tables where table_schema = schema() and table_type = 'BASE TABLE'")
                .query(String.class)
                .list();
        assertThat(tables).map(table -> table.toLowerCase(Locale.ROOT)).contains("orders", "outbox", "audit_log");
        for (String table : tables) {
            db.sql("select * from " + table).query(row -> {
                for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
                    boolean isBinary =
                            row.getMetaData().getColumnTypeName(column).matches("(?i).*(binary|blob).*");
                    Object value = isBinary ? row.getBytes(column) : row.getString(column);
                    if ((value instanceof byte[] bytes ? new String(bytes, UTF_8) : String.valueOf(value))
                            .contains(text)) {
                        matches.add(table.toLowerCase(Locale.ROOT));
                    }
                }
            });
        }
        return matches;
    }
}
