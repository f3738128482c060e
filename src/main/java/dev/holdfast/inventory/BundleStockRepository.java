package dev.holdfast.inventory;

import dev.holdfast.platform.jdbc.JdbcSupport;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The stock that each bundle had when it was last checked for events. */
@Component
class BundleStockRepository {
    /** {@code before} is null at the first check. */
    record StockTransition(long productId, @Nullable Long before, long after) {}

    private final JdbcTemplate db;

    BundleStockRepository(JdbcTemplate db) {
        this.db = db;
    }

    /**
     * Stores the bundles' current stock. It locks their rows before it reads, so of two transactions on different
     * components of a bundle, the second sees what the first did.
     */
    List<StockTransition> refreshStock(List<Long> sortedBundleIds) {
        JdbcSupport.executeBatch(
                db,
                "insert into bundle_stock values (?, null, 0) on duplicate key update version = version + 1",
                sortedBundleIds.stream().map(JdbcSupport::toParameters).toList());
        List<StockTransition> transitions = db.query(
                "select p.id, b.stock, " + SellableQuantity.SQL
                        + " from products p join bundle_stock b on b.product_id = p.id where p.id in ("
                        + JdbcSupport.joinIds(sortedBundleIds) + ")",
                (row, _) -> new StockTransition(row.getLong(1), row.getObject(2, Long.class), row.getLong(3)));
        JdbcSupport.executeBatch(
                db,
                "update bundle_stock set stock = ? where product_id = ?",
                transitions.stream()
                        .filter(transition -> !Objects.equals(transition.before(), transition.after()))
                        .map(transition -> JdbcSupport.toParameters(transition.after(), transition.productId()))
                        .toList());
        return transitions;
    }
}
