package dev.holdfast.order;

import static java.util.stream.Collectors.toSet;

import dev.holdfast.order.query.DatedRowCursor;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

@Component
public class ShipmentRepository {
    private final JdbcTemplate db;

    ShipmentRepository(JdbcTemplate db) {
        this.db = db;
    }

    void loadInto(List<Order> orders) {
        Map<UUID, List<Shipment>> shipments = findByOrderIds(
                orders.stream().map(order -> order.getHeader().id()).toList());
        orders.forEach(order -> order.getShipments()
                .addAll(shipments.getOrDefault(order.getHeader().id(), List.of())));
    }

    void insertAll(List<Shipment> shipments) {
        JdbcSupport.executeBatch(
                db,
                "insert into shipments (order_id, shipment_no, location, carrier, tracking_number, actor, created_at) values (?, ?, ?, ?, ?, ?, ?)",
                shipments.stream()
                        .map(shipment -> JdbcSupport.toParameters(
                                shipment.orderId(),
                                shipment.number(),
                                shipment.location(),
                                shipment.carrier(),
                                shipment.trackingNumber(),
                                shipment.actor(),
                                shipment.createdAt()))
                        .toList());
        JdbcSupport.executeBatch(
                db,
                "insert into shipment_items (order_id, shipment_no, product_id, sku, quantity) values (?, ?, ?, ?, ?)",
                shipments.stream()
                        .flatMap(shipment -> shipment.items().stream()
                                .map(item -> JdbcSupport.toParameters(
                                        shipment.orderId(),
                                        shipment.number(),
                                        item.productId(),
                                        item.sku(),
                                        item.quantity())))
                        .toList());
    }

    /** Oldest first. */
    public CursorPage<Shipment> findPage(@Nullable Instant from, @Nullable Instant to, CursorPageRequest paging) {
        List<DatedRowCursor> keys = DatedRowCursor.select(
                        db,
                        "select t.created_at, t.order_id, t.shipment_no from shipments t",
                        "shipment_no",
                        from,
                        to,
                        paging)
                .query((row, _) -> new DatedRowCursor(
                        JdbcSupport.getInstant(row, "created_at"),
                        JdbcSupport.toUuid(row.getBytes("order_id")),
                        row.getInt("shipment_no")))
                .list();
        return paging.toPage(keys, key -> key).mapItems(page -> {
            Map<UUID, List<Shipment>> shipments =
                    findByOrderIds(page.stream().map(DatedRowCursor::orderId).collect(toSet()));
            return page.stream()
                    .flatMap(key -> shipments.getOrDefault(key.orderId(), List.of()).stream()
                            .filter(shipment -> shipment.number() == key.number()))
                    .toList();
        });
    }

    private Map<UUID, List<Shipment>> findByOrderIds(Collection<UUID> orderIds) {
        Map<UUID, List<Shipment>> shipmentsByOrder = new HashMap<>();
        JdbcSupport.selectIn(db, """
                select s.*, i.product_id, i.sku, i.quantity
                from shipments s join shipment_items i on i.order_id = s.order_id and i.shipment_no = s.shipment_no
                where s.order_id in (%s) order by s.order_id, s.shipment_no, i.product_id""", orderIds, row -> {
            UUID orderId = JdbcSupport.toUuid(row.getBytes("order_id"));
            List<Shipment> shipments = shipmentsByOrder.computeIfAbsent(orderId, _ -> new ArrayList<>());
            int number = row.getInt("shipment_no");
            if (shipments.isEmpty() || shipments.getLast().number() != number) {
                shipments.add(new Shipment(
                        orderId,
                        number,
                        row.getString("location"),
                        new ArrayList<>(),
                        row.getString("carrier"),
                        row.getString("tracking_number"),
                        row.getString("actor"),
                        JdbcSupport.getInstant(row, "created_at")));
            }
            shipments
                    .getLast()
                    .items()
                    .add(new Shipment.Item(row.getLong("product_id"), row.getString("sku"), row.getLong("quantity")));
        });
        return shipmentsByOrder;
    }
}
