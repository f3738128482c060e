package dev.holdfast.catalog.search;

import dev.holdfast.platform.jdbc.JdbcMigration;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Builds the signatures of the products that earlier releases stored. */
@Component
class SearchSignatureMigration extends JdbcMigration {
    SearchSignatureMigration() {
        super("16", "build search signatures");
    }

    @Override
    protected void migrateData(JdbcTemplate db) {
        for (var page = readPage(db, 0); !page.isEmpty(); page = readPage(db, page.lastKey())) {
            SearchIndexRepository.addProducts(db, page);
        }
    }

    private static SortedMap<Long, String> readPage(JdbcTemplate db, long afterId) {
        SortedMap<Long, String> texts = new TreeMap<>();
        db.query(
                "select id, search_text from products where id > ? order by id limit 8192",
                row -> {
                    texts.put(row.getLong(1), row.getString(2));
                },
                afterId);
        return texts;
    }
}
