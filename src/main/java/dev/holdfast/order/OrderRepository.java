package dev.holdfast.order;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.holdfast.order.payment.PaymentAccount;
import dev.holdfast.order.payment.PaymentRepository;
import dev.holdfast.order.payment.RefundRepository;
import dev.holdfast.platform.ShopCurrency;
import dev.holdfast.platform.jdbc.JdbcSupport;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Loads and saves whole orders. The number of statements does not depend on the number of orders. */
@Component
public class OrderRepository {
    private final JdbcTemplate db;
    private final PaymentRepository payments;
    private final RefundRepository refunds;
    private final ShipmentRepository shipments;
    private final TimelineRepository timelines;
    private final BackorderRepository backorders;
    private final String shopCurrency;

    OrderRepository(
            JdbcTemplate db,
            PaymentRepository payments,
            RefundRepository refunds,
            ShipmentRepository shipments,
            TimelineRepository timelines,
            BackorderRepository backorders,
            ShopCurrency shopCurrency) {
        this.db = db;
        this.payments = payments;
        this.refunds = refunds;
        this.shipments = shipments;
        this.timelines = timelines;
        this.backorders = backorders;
        this.shopCurrency = shopCurrency.getCode();
    }

    /** Takes no snapshot, so an order that changes between the statements is loaded again. */
    public Map<UUID, Order> findByIds(Collection<UUID> ids) {
        Map<UUID, Order> orders = new HashMap<>();
        JdbcSupport.selectIn(db, OrderRowMapper.SELECT, ids, row -> {
            UUID id = JdbcSupport.toUuid(row.getBytes("id"));
            Order order = orders.get(id);
            if (order == null) {
                order = OrderRowMapper.mapOrder(id, row, shopCurrency);
                orders.put(id, order);
            }
            OrderRowMapper.addAllocation(order.getLines(), row);
        });
        // Every change increments the version, so an order at version 1 has nothing but its lines.
        List<Order> changed =
                orders.values().stream().filter(order -> order.getVersion() > 1).toList();
        Map<UUID, PaymentAccount> accounts =
                changed.stream().collect(toMap(order -> order.getHeader().id(), Order::getAccount));
        payments.loadInto(accounts);
        refunds.loadInto(accounts);
        shipments.loadInto(changed.stream()
                .filter(order -> order.getLines().stream().anyMatch(line -> line.sum(Allocation::getShipped) > 0))
                .toList());

        List<UUID> outdatedIds = new ArrayList<>();
        JdbcSupport.selectIn(db, "select id, version from orders where id in (%s)", accounts.keySet(), row -> {
            UUID id = JdbcSupport.toUuid(row.getBytes(1));
            if (requireNonNull(orders.get(id)).getVersion() != row.getLong(2)) {
                outdatedIds.add(id);
            }
        });
        if (!outdatedIds.isEmpty()) {
            orders.putAll(findByIds(outdatedIds));
        }
        return orders;
    }

    public Optional<Order> findById(UUID id) {
        return Optional.ofNullable(findByIds(List.of(id)).get(id));
    }

    public Set<UUID> findIdsByKeyHash(Set<UUID> keyHashes) {
        return selectIds("select id from orders where key_hash in (%s)", keyHashes);
    }

    /** The products whose stock each order takes. */
    public Map<UUID, Set<Long>> findProductIds(Set<UUID> orderIds) {
        Map<UUID, Set<Long>> productIds = new HashMap<>();
        JdbcSupport.selectIn(
                db,
                "select order_id, product_id, components from order_lines where order_id in (%s)",
                orderIds,
                row -> {
                    Set<Long> ids =
                            productIds.computeIfAbsent(JdbcSupport.toUuid(row.getBytes(1)), _ -> new HashSet<>());
                    List<StockComponent> components = OrderedProduct.parseComponents(row.getString(3));
                    if (components == null) {
                        ids.add(row.getLong(2));
                    } else {
                        components.forEach(component -> ids.add(component.productId()));
                    }
                });
        return productIds;
    }

    /** The orders that another transaction has locked. Never waits. */
    @Transactional
    public Set<UUID> findLockedIds(Set<UUID> ids) {
        Set<UUID> lockedIds = selectIds("select id from orders where id in (%s)", ids);
        lockedIds.removeAll(selectIds("select id from orders where id in (%s) for update skip locked", ids));
        return lockedIds;
    }

    /** Updates precede inserts and go in id order, so that all transactions lock in the same order. */
    public void saveAll(Collection<Order> storedOrders, List<Order> newOrders) {
        List<Order> modified = storedOrders.stream()
                .filter(order -> !order.getChanges().isEmpty())
                .sorted(Comparator.comparing(order -> order.getHeader().id()))
                .toList();
        if (!modified.isEmpty()) {
            updateAll(modified);
        }
        JdbcSupport.executeBatch(
                db,
                OrderRowMapper.INSERT,
                newOrders.stream().map(OrderRowMapper::toInsertRow).toList());
        insertLines(newOrders);
        backorders.insertBackorders(newOrders);
    }

    private void insertLines(List<Order> orders) {
        JdbcSupport.executeBatch(db, OrderRowMapper.INSERT_LINES, OrderRowMapper.toLineRows(orders));
        JdbcSupport.executeBatch(db, OrderRowMapper.INSERT_COMPONENTS, OrderRowMapper.toComponentRows(orders));
    }

    private void deleteRows(String table, Stream<Order> orders) {
        JdbcSupport.executeBatch(
                db,
                "delete from " + table + " where order_id = ?",
                orders.map(order -> JdbcSupport.toParameters(order.getHeader().id()))
                        .toList());
    }

    private void updateAll(List<Order> orders) {
        OrderRowMapper.WRITER.update(
                db, orders.stream().map(OrderRowMapper::toUpdateRow).toList());
        JdbcSupport.executeBatch(
                db,
                OrderRowMapper.UPDATE_DETAILS,
                orders.stream()
                        .filter(order -> order.getChanges().hasModifiedDetails)
                        .map(OrderRowMapper::toDetailsRow)
                        .toList());

        // Rewritten whole, because a reallocation or an exchange adds and drops rows.
        List<Order> withModifiedLines = orders.stream()
                .filter(order -> order.getChanges().hasModifiedLines)
                .toList();
        deleteRows("order_lines", withModifiedLines.stream());
        deleteRows(
                "order_components",
                withModifiedLines.stream()
                        .filter(order -> order.getLines().stream()
                                .anyMatch(line -> line.getProduct().components() != null)));
        insertLines(withModifiedLines);
        List<Order> withChangedBackorders = orders.stream()
                .filter(order -> order.getChanges().hasModifiedBackorders)
                .toList();
        deleteRows("backorders", withChangedBackorders.stream());
        backorders.insertBackorders(withChangedBackorders);

        List<PaymentAccount> accounts = orders.stream().map(Order::getAccount).toList();
        payments.saveNewPayments(accounts);
        refunds.saveChangedRefunds(accounts);
        shipments.insertAll(orders.stream()
                .flatMap(order -> order.getChanges().newShipments.stream())
                .toList());
        timelines.saveNewEntries(orders);
    }

    private Set<UUID> selectIds(String query, Set<UUID> values) {
        Set<UUID> ids = new HashSet<>();
        JdbcSupport.selectIn(db, query, values, row -> ids.add(JdbcSupport.toUuid(row.getBytes(1))));
        return ids;
    }
}
