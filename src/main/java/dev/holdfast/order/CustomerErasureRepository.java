package dev.holdfast.order;

import static java.util.Objects.requireNonNull;

import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.security.Caller;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Detaches orders from the person who placed them. */
@Component
public class CustomerErasureRepository {
    private final JdbcTemplate db;

    CustomerErasureRepository(JdbcTemplate db) {
        this.db = db;
    }

    public long countOpenOrders(String customerId) {
        // The expression keeps the planner on the index by customer.
        return requireNonNull(db.queryForObject(
                "select count(*) from orders where customer_id = ? and concat(status, '') in ('PENDING_PAYMENT', 'PAID')",
                Long.class,
                JdbcSupport.toUtf8Bytes(customerId)));
    }

    /** Deletes the row that serializes the customer's limited orders. */
    public void deleteCustomerRow(String customerId) {
        db.update("delete from customers where id = ?", JdbcSupport.toUtf8Bytes(customerId));
    }

    /** Returns the orders' ids. Their new versions make any batch that has loaded one of them run again. */
    public List<UUID> anonymizeOrders(String customerId, String replacementId) {
        String actor = Caller.ofShopper(customerId).actor();
        String replacementActor = Caller.ofShopper(replacementId).actor();
        db.update(
                """
                update orders set customer_id = ?, placed_by = case when placed_by = ? then ? else placed_by end,
                    shipping_address = null, metadata = null, version = version + 1
                where customer_id = ?""",
                JdbcSupport.toUtf8Bytes(replacementId),
                actor,
                replacementActor,
                JdbcSupport.toUtf8Bytes(customerId));
        List<UUID> orderIds = db.query(
                "select id from orders where customer_id = ?",
                (row, _) -> JdbcSupport.toUuid(row.getBytes(1)),
                JdbcSupport.toUtf8Bytes(replacementId));
        JdbcSupport.executeBatch(
                db,
                "update order_timeline set actor = ? where order_id = ? and actor = ?",
                orderIds.stream()
                        .map(id -> JdbcSupport.toParameters(replacementActor, id, actor))
                        .toList());
        return orderIds;
    }

    public String getCustomerId(UUID orderId) {
        return JdbcSupport.fromUtf8Bytes(requireNonNull(db.queryForObject(
                "select customer_id from orders where id = ?", byte[].class, JdbcSupport.toBytes(orderId))));
    }
}
