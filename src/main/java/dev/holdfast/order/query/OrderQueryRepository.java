package dev.holdfast.order.query;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.order.OrderStatus;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.WhereClauseBuilder;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Finds the ids of orders, and counts them. */
@Component
public class OrderQueryRepository {
    public record ExpiredOrder(UUID id, Instant expiresAt) {}

    private final JdbcClient db;

    OrderQueryRepository(JdbcClient db) {
        this.db = db;
    }

    /** Newest first. */
    List<UUID> findIds(OrderQueryService.Filter filter, @Nullable String location, @Nullable UUID beforeId, int limit) {
        // A product's orders are read along the index of the lines, which has them in order.
        String idColumn = filter.productId() == null ? "o.id" : "l.order_id";
        String select = filter.productId() == null
                ? "select o.id from orders o"
                : "select distinct l.order_id from order_lines l join orders o on o.id = l.order_id";
        return new WhereClauseBuilder()
                // Only paid units can be picked.
                .and(
                        "o.status = ?",
                        filter.status() == null && filter.location() != null ? OrderStatus.PAID : filter.status())
                .and("""
         o.status <> 'CANCELLED' and exists (select 1 from order_lines u \
         where u.order_id = o.id and u.location = ? and u.requires_shipping and u.quantity > u.removed + u.shipped)""", location)
                .and("o.customer_id = ?", JdbcSupport.toUtf8Bytes(filter.customerId()))
                .and("l.product_id = ?", filter.productId())
                .and("o.reference = ?", JdbcSupport.toUtf8Bytes(filter.reference()))
                .andCreatedBetween(idColumn, filter.from(), filter.to())
                .and(idColumn + " < ?", beforeId)
                .and("""
                        o.id in (select id from (select order_id id from payments where reference = ? \
                        union select order_id from refunds where payment_reference = ?) paid)""", JdbcSupport.toUtf8Bytes(filter.paymentReference()))
                .select(db, select, idColumn + " desc", limit)
                .query((row, _) -> JdbcSupport.toUuid(row.getBytes(1)))
                .list();
    }

    /** The unpaid orders whose deadline has passed, earliest first, starting after {@code previous}. */
    public List<ExpiredOrder> findExpired(Instant now, @Nullable ExpiredOrder previous, int limit) {
        ExpiredOrder start = requireNonNullElse(previous, new ExpiredOrder(new UUID(0, 0), Instant.EPOCH));
        return db.sql("""
                        select id, expires_at from orders
                        where status = 'PENDING_PAYMENT' and expires_at <= ? and (expires_at > ? or (expires_at = ? and id > ?))
                        order by expires_at, id limit ?""")
                .params(JdbcSupport.toParameters(now, start.expiresAt(), start.expiresAt(), start.id(), limit))
                .query((row, _) -> new ExpiredOrder(
                        JdbcSupport.toUuid(row.getBytes("id")), JdbcSupport.getInstant(row, "expires_at")))
                .list();
    }

    public List<UUID> findUnpaidIds(List<UUID> ids) {
        return db.sql("select id from orders where id in (" + JdbcSupport.createPlaceholders(ids.size())
                        + ") and status = 'PENDING_PAYMENT'")
                .params(JdbcSupport.toParameters(ids.toArray()))
                .query((row, _) -> JdbcSupport.toUuid(row.getBytes("id")))
                .list();
    }

    /** Scans the ids unless {@code suffix} is a whole one, because an index on it would slow every new order. */
    List<UUID> findIdsEndingWith(byte[] suffix) {
        return db.sql("select id from orders where "
                        + (suffix.length == 16 ? "id" : "substring(id, " + (17 - suffix.length) + ")") + " = ?")
                .param(suffix)
                .query((row, _) -> JdbcSupport.toUuid(row.getBytes(1)))
                .list();
    }

    long countByStatus(OrderStatus status) {
        return new WhereClauseBuilder().and("status = ?", status).countRows(db, "orders");
    }

    public long countCreatedBetween(Instant from, Instant to) {
        return new WhereClauseBuilder().andCreatedBetween("id", from, to).countRows(db, "orders");
    }
}
