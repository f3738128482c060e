package dev.holdfast.order;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The queue of each product's backorders. It is an index of the orders' backordered allocations, written with them. */
@Component
public class BackorderRepository {
    public record Backorder(long productId, UUID orderId, long quantity) {}

    private final JdbcTemplate db;

    BackorderRepository(JdbcTemplate db) {
        this.db = db;
    }

    void insertBackorders(List<Order> orders) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Order order : orders) {
            if (order.getChanges().hasModifiedBackorders && order.getState().status() != OrderStatus.CANCELLED) {
                order.selectUnshipped(Allocation.BACKORDERED)
                        .forEach(units -> rows.add(JdbcSupport.toParameters(
                                units.line().getProductId(), order.getHeader().id(), units.quantity())));
            }
        }
        JdbcSupport.executeBatch(db, "insert into backorders (product_id, order_id, quantity) values (?, ?, ?)", rows);
    }

    public List<Long> findProductIds() {
        return db.query("select distinct product_id from backorders", (row, _) -> row.getLong(1));
    }

    /** By product, and oldest first within each. */
    public CursorPage<Backorder> findPage(@Nullable Long productId, CursorPageRequest paging) {
        Backorder last = requireNonNullElse(
                paging.parseCursor(BackorderRepository::parseCursor), new Backorder(0, new UUID(0, 0), 0));
        return paging.toPage(
                db.query(
                        "select product_id, order_id, quantity from backorders where product_id between ? and ? and (product_id > ? or (product_id = ? and order_id > ?)) order by product_id, order_id limit ?",
                        (row, _) -> new Backorder(row.getLong(1), JdbcSupport.toUuid(row.getBytes(2)), row.getLong(3)),
                        JdbcSupport.toParameters(
                                requireNonNullElse(productId, 0L),
                                requireNonNullElse(productId, Long.MAX_VALUE),
                                last.productId(),
                                last.productId(),
                                last.orderId(),
                                paging.getFetchSize())),
                backorder -> backorder.productId() + "_" + backorder.orderId());
    }

    private static Backorder parseCursor(String cursor) {
        int separator = Math.max(cursor.indexOf('_'), 0);
        return new Backorder(
                Long.parseLong(cursor.substring(0, separator)), UUID.fromString(cursor.substring(separator + 1)), 0);
    }
}
