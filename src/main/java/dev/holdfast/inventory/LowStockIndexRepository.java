package dev.holdfast.inventory;

import dev.holdfast.platform.jdbc.JdbcSupport;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Narrows the lists of low and sold-out products down by an index. A product has at least the level of its row at
 * {@code main}, so only one whose row is low can be low. The caller still checks each.
 */
@Component
public class LowStockIndexRepository {
    /** As in the definition of {@code inventory.capped_level}. */
    private static final long LEVEL_CAP = 100;

    /** With more candidates than these, reading the products in order fills a page sooner. */
    private static final int MAX_CANDIDATES = 5_000;

    private final JdbcClient db;

    LowStockIndexRepository(JdbcClient db) {
        this.db = db;
    }

    /** A condition on {@code p.id} that every product with no stock meets. */
    public String createSoldOutCondition() {
        return createCondition(0, "false");
    }

    /** The same for those at or below their {@code lowStockAt}. */
    String createLowStockCondition() {
        long maxThreshold = db.sql(
                        "select low_stock_at from products where low_stock_at < ? order by low_stock_at desc limit 1")
                .param(LEVEL_CAP)
                .query(Long.class)
                .optional()
                .orElse(0L);
        return createCondition(maxThreshold, "low_stock_at >= " + LEVEL_CAP);
    }

    /** A bundle's own row is empty unless it was once a plain product. */
    private String createCondition(long maxLevel, String productCondition) {
        if (db.sql("select count(*) from locations where code = 'main' and active and auto_allocate")
                        .query(Long.class)
                        .single()
                == 0) {
            return "true";
        }
        List<Long> ids = db.sql("""
                (select product_id from inventory where capped_level <= %d and location = 'main' limit %3$d)
                union all (select id from products where %2$s limit %3$d)
                union all (select distinct bundle_id from bundle_components limit %3$d)""".formatted(maxLevel, productCondition, MAX_CANDIDATES))
                .query((row, _) -> row.getLong(1))
                .list();
        return ids.size() >= MAX_CANDIDATES ? "true" : "p.id in (" + JdbcSupport.joinIds(ids) + ")";
    }
}
