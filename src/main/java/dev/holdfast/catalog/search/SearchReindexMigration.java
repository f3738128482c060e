package dev.holdfast.catalog.search;

import dev.holdfast.platform.jdbc.JdbcMigration;
import dev.holdfast.platform.jdbc.JdbcSupport;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Folds the accents and punctuation of the search text that earlier releases stored. */
@Component
class SearchReindexMigration extends JdbcMigration {
    private record SearchText(long productId, String stored, String folded) {}

    SearchReindexMigration() {
        super("9", "reindex search");
    }

    @Override
    protected void migrateData(JdbcTemplate db) {
        for (List<SearchText> page = readPage(db, 0);
                !page.isEmpty();
                page = readPage(db, page.getLast().productId())) {
            JdbcSupport.executeBatch(
                    db,
                    "update products set search_text = ? where id = ?",
                    page.stream()
                            .filter(text -> !text.folded().equals(text.stored()))
                            .map(text -> JdbcSupport.toParameters(text.folded(), text.productId()))
                            .toList());
        }
    }

    private static List<SearchText> readPage(JdbcTemplate db, long afterId) {
        return db.query(
                "select id, search_text, sku, name from products where id > ? order by id limit 2000",
                (row, _) -> new SearchText(
                        row.getLong(1),
                        row.getString(2),
                        SearchTextNormalizer.createSearchText(row.getString(3), row.getString(4), null)),
                afterId);
    }
}
