package dev.holdfast.order.limit;

import static java.util.Objects.requireNonNull;

import dev.holdfast.order.OrderedProduct;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.OptimisticBatchWriter;
import dev.holdfast.platform.jdbc.RowPruner;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Loads and saves the customers whom a limit applies to. A batch that has none sends no statement. */
@Component
public class CustomerRepository {
    private static final OptimisticBatchWriter WRITER = new OptimisticBatchWriter("customers", "id", "updated_at");

    // Both queries start from the customer, at the first order that can count. The expressions keep the planner off the
    // indexes by
    // product and by status, which have millions of entries for one value during a sale.
    private static final String SELECT_ORDERED = """
            select o.customer_id, l.product_id, l.components, sum(l.quantity - l.removed - l.returned)
            from orders o join order_lines l on l.order_id = o.id
            where o.customer_id in (%s) and o.id >= :firstOrderId and concat(o.status, '') <> 'CANCELLED' and (l.product_id + 0 in (:productIds) or l.components is not null)
            group by o.customer_id, l.product_id, l.components""";

    private static final String SELECT_UNPAID = """
            select o.customer_id, count(distinct o.id), sum(l.quantity)
            from orders o join order_lines l on l.order_id = o.id
            where o.customer_id in (%s) and o.id >= :firstOrderId and concat(o.status, '') = 'PENDING_PAYMENT' group by o.customer_id""";

    private static final String SELECT_FIRST_ORDERS = """
 select min(order_id) from order_lines where product_id in (:productIds) group by product_id
 union all select min(order_id) from order_components where product_id in (:productIds) group by product_id""";
    private static final String SELECT_FIRST_UNPAID =
            "select id from orders where status = 'PENDING_PAYMENT' order by status, id limit 1";

    private final JdbcTemplate db;
    private final RowPruner pruner;
    private final Clock clock;

    CustomerRepository(JdbcTemplate db, RowPruner pruner, Clock clock) {
        this.db = db;
        this.pruner = pruner;
        this.clock = clock;
    }

    /**
     * Reads versions before orders, so that an order which the totals miss has made the version stale.
     *
     * @param limitedIds customers who are ordering one of {@code limitedProductIds}
     * @param shopperIds customers whose unpaid orders are capped
     */
    public SortedMap<String, CustomerPurchases> findPurchases(
            Set<String> limitedIds, Set<Long> limitedProductIds, Set<String> shopperIds, boolean lockRows) {
        SortedMap<String, CustomerPurchases> purchases = new TreeMap<>();
        if (limitedIds.isEmpty() && shopperIds.isEmpty()) {
            return purchases;
        }
        Stream.concat(limitedIds.stream(), shopperIds.stream())
                .forEach(id -> purchases.put(id, new CustomerPurchases(id, 0)));
        queryByCustomerIds(
                "select id, version from customers where id in (%s) order by id" + (lockRows ? " for update" : ""),
                purchases.keySet(),
                row -> purchases.put(getCustomerId(row), new CustomerPurchases(getCustomerId(row), row.getLong(2))));
        String productIds = JdbcSupport.joinIds(limitedProductIds);
        queryFromFirstOrder(
                SELECT_FIRST_ORDERS.replace(":productIds", productIds),
                SELECT_ORDERED.replace(":productIds", productIds),
                limitedIds,
                row -> requireNonNull(purchases.get(getCustomerId(row)))
                        .addOrderedQuantity(
                                row.getLong(2), OrderedProduct.parseComponents(row.getString(3)), row.getLong(4)));
        queryFromFirstOrder(
                SELECT_FIRST_UNPAID,
                SELECT_UNPAID,
                shopperIds,
                row -> requireNonNull(purchases.get(getCustomerId(row)))
                        .addUnpaidOrders(row.getLong(2), row.getLong(3)));
        return purchases;
    }

    public void saveAll(Collection<CustomerPurchases> customers) {
        Instant now = clock.instant();
        List<@Nullable Object[]> updates = new ArrayList<>();
        List<@Nullable Object[]> inserts = new ArrayList<>();
        for (CustomerPurchases customer : customers) {
            if (customer.isModified()) {
                boolean isStored = customer.getVersion() > 0;
                // A new row starts at the time in milliseconds, so it never repeats a version of a row that was pruned.
                (isStored ? updates : inserts)
                        .add(JdbcSupport.toParameters(
                                JdbcSupport.toUtf8Bytes(customer.getCustomerId()),
                                now,
                                isStored ? customer.getVersion() + 1 : now.toEpochMilli()));
            }
        }
        WRITER.update(db, updates);
        WRITER.insert(db, inserts);
    }

    /** The customers whose row or cart another transaction has locked. Never waits. */
    @Transactional
    public Set<String> findLockedIds(Set<String> customerIds) {
        Set<String> lockedIds = new HashSet<>();
        for (String query : List.of(
                "select id from customers where id in (%s)",
                "select customer_id from carts where customer_id in (%s)")) {
            Set<String> ids = new HashSet<>();
            queryByCustomerIds(query, customerIds, row -> ids.add(getCustomerId(row)));
            queryByCustomerIds(
                    query + " for update skip locked", Set.copyOf(ids), row -> ids.remove(getCustomerId(row)));
            lockedIds.addAll(ids);
        }
        return lockedIds;
    }

    /** A row holds only a version, and the totals come from the orders, so pruning it resets no limit. */
    @Scheduled(initialDelay = 1, fixedDelay = 60, timeUnit = TimeUnit.MINUTES)
    @OperationName("CustomerRepository.pruneIdleRows")
    void pruneIdleRows() {
        pruner.deleteExpiredRows("customers", "id", "updated_at", Duration.ofDays(1));
    }

    /** Skips the customers' orders before the lowest id that {@code firstOrderQuery} finds, so a long history costs nothing. */
    private void queryFromFirstOrder(
            String firstOrderQuery, String query, Set<String> customerIds, RowCallbackHandler handler) {
        if (!customerIds.isEmpty()) {
            db.query(firstOrderQuery, (row, _) -> row.getBytes(1)).stream()
                    .min(Arrays::compareUnsigned)
                    .ifPresent(id -> queryByCustomerIds(
                            query.replace(":firstOrderId", "x'" + HexFormat.of().formatHex(id) + "'"),
                            customerIds,
                            handler));
        }
    }

    private void queryByCustomerIds(String query, Set<String> customerIds, RowCallbackHandler handler) {
        JdbcSupport.selectIn(
                db, query, customerIds.stream().map(JdbcSupport::toUtf8Bytes).toList(), handler);
    }

    private static String getCustomerId(ResultSet row) throws SQLException {
        return JdbcSupport.fromUtf8Bytes(row.getBytes(1));
    }
}
