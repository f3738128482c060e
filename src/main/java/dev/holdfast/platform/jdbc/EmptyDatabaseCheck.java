package dev.holdfast.platform.jdbc;

import dev.holdfast.platform.error.InvalidConfigurationException;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Guards the options that fill a database, so that none of them can write into a shop that is in use. */
public final class EmptyDatabaseCheck {
    private static final List<String> USER_DATA_SOURCES =
            List.of("products", "categories", "webhooks", "locations where code <> 'main'");

    private EmptyDatabaseCheck() {}

    public static void requireEmptyDatabase(JdbcClient db, String option) {
        if (USER_DATA_SOURCES.stream()
                .anyMatch(rows -> db.sql("select 1 from " + rows + " limit 1")
                        .query(Integer.class)
                        .optional()
                        .isPresent())) {
            throw new InvalidConfigurationException(
                    option + " needs an empty store, and this one has data. Nothing was changed.",
                    "Start without " + option + ", or use an empty database.");
        }
    }
}
