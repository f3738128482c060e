package dev.holdfast.order;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.order.request.Charge;
import dev.holdfast.order.request.OrderDetails;
import dev.holdfast.order.request.ShippingAddress;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.OptimisticBatchWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** Converts between orders and the rows of {@code orders} and {@code order_lines}. */
final class OrderRowMapper {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final TypeReference<LinkedHashMap<String, String>> METADATA_TYPE = new TypeReference<>() {};

    static final String SELECT = """
            select o.*, l.item_no, l.product_id, l.location, l.sku, l.name, l.unit_price, l.discount, l.tax, l.carried_value,
                l.components, l.requires_shipping, l.exchanged, l.quantity, l.removed, l.shipped, l.returned
            from orders o join order_lines l on l.order_id = o.id where o.id in (%s) order by l.order_id, l.line_no""";

    static final String INSERT = """
            insert into orders (id, key_hash, request_hash, customer_id, reference, charges, total, currency, placed_by, created_at,
                status, expires_at, shipping_address, metadata, refunded, version) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 1)""";

    static final OptimisticBatchWriter WRITER = new OptimisticBatchWriter(
            "orders",
            "id, key_hash, request_hash, customer_id, total, created_at",
            "status, expires_at, paid_at, refunded, shipped_at, cancelled_at, cancel_reason");

    static final String UPDATE_DETAILS = "update orders set shipping_address = ?, metadata = ? where id = ?";

    /** A row is an allocation together with a copy of its line, so that the common order needs no third table. */
    static final String INSERT_LINES = """
            insert into order_lines (order_id, line_no, item_no, product_id, sku, name, unit_price, discount, tax, carried_value,
                exchanged, location, quantity, removed, shipped, returned, components, requires_shipping) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""";

    static final String INSERT_COMPONENTS =
            "insert into order_components (product_id, order_id, item_no, quantity) values (?, ?, ?, ?)";

    private OrderRowMapper() {}

    static Order mapOrder(UUID id, ResultSet row, String shopCurrency) throws SQLException {
        String charges = row.getString("charges");
        String cancelReason = row.getString("cancel_reason");
        String address = row.getString("shipping_address");
        String metadata = row.getString("metadata");
        var header = new OrderHeader(
                id,
                new IdempotencyKey(
                        JdbcSupport.toUuid(row.getBytes("key_hash")), JdbcSupport.toUuid(row.getBytes("request_hash"))),
                JdbcSupport.fromUtf8Bytes(row.getBytes("customer_id")),
                JdbcSupport.getOptionalUtf8(row, "reference"),
                charges == null
                        ? List.of()
                        : Stream.of(JSON.readValue(charges, Charge[].class))
                                .map(Charge::withDefaultType)
                                .toList(),
                row.getLong("total"),
                requireNonNullElse(row.getString("currency"), shopCurrency),
                row.getString("placed_by"),
                JdbcSupport.getInstant(row, "created_at"));
        var state = new OrderState(
                OrderStatus.valueOf(row.getString("status")),
                JdbcSupport.getInstant(row, "expires_at"),
                JdbcSupport.getOptionalInstant(row, "paid_at"),
                JdbcSupport.getOptionalInstant(row, "shipped_at"),
                JdbcSupport.getOptionalInstant(row, "cancelled_at"),
                cancelReason == null ? null : CancelReason.valueOf(cancelReason));
        var details = new OrderDetails(
                address == null ? null : JSON.readValue(address, ShippingAddress.class),
                metadata == null ? null : JSON.readValue(metadata, METADATA_TYPE));
        return new Order(header, new ArrayList<>(1), state, details, row.getLong("version"));
    }

    /** The rows of one line are adjacent. Without an {@code item_no}, an order has one line for each product. */
    static void addAllocation(List<OrderLine> lines, ResultSet row) throws SQLException {
        long productId = row.getLong("product_id");
        if (lines.isEmpty() || lines.getLast().getProductId() != productId || row.getInt("item_no") == lines.size()) {
            lines.add(new OrderLine(
                    new OrderedProduct(
                            productId,
                            row.getString("sku"),
                            row.getString("name"),
                            row.getBoolean("requires_shipping"),
                            OrderedProduct.parseComponents(row.getString("components"))),
                    new LinePrice(row.getLong("unit_price"), row.getLong("discount"), row.getLong("tax")),
                    new ArrayList<>(1),
                    row.getObject("carried_value", Long.class),
                    row.getLong("exchanged")));
        }
        lines.getLast()
                .getAllocations()
                .add(new Allocation(
                        row.getString("location"),
                        row.getLong("quantity"),
                        row.getLong("removed"),
                        row.getLong("shipped"),
                        row.getLong("returned")));
    }

    static @Nullable Object[] toInsertRow(Order order) {
        OrderHeader header = order.getHeader();
        return JdbcSupport.toParameters(
                header.id(),
                header.key().keyHash(),
                header.key().requestHash(),
                JdbcSupport.toUtf8Bytes(header.customerId()),
                JdbcSupport.toUtf8Bytes(header.reference()),
                toJson(header.charges().isEmpty() ? null : header.charges()),
                header.total(),
                header.currency(),
                header.placedBy(),
                header.createdAt(),
                order.getState().status(),
                order.getState().expiresAt(),
                toJson(order.getDetails().shippingAddress()),
                toJson(order.getDetails().metadata()));
    }

    static @Nullable Object[] toUpdateRow(Order order) {
        OrderHeader header = order.getHeader();
        OrderState state = order.getState();
        return JdbcSupport.toParameters(
                header.id(),
                header.key().keyHash(),
                header.key().requestHash(),
                JdbcSupport.toUtf8Bytes(header.customerId()),
                header.total(),
                header.createdAt(),
                state.status(),
                state.expiresAt(),
                state.paidAt(),
                order.getAccount().getAmountRefunded(),
                state.shippedAt(),
                state.cancelledAt(),
                state.cancelReason(),
                order.getVersion() + 1);
    }

    static @Nullable Object[] toDetailsRow(Order order) {
        return JdbcSupport.toParameters(
                toJson(order.getDetails().shippingAddress()),
                toJson(order.getDetails().metadata()),
                order.getHeader().id());
    }

    static List<@Nullable Object[]> toLineRows(List<Order> orders) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Order order : orders) {
            long rowNumber = 0;
            long itemNumber = 0;
            for (OrderLine line : order.getLines()) {
                LinePrice price = line.getPrice();
                for (Allocation allocation : line.getAllocations()) {
                    rows.add(JdbcSupport.toParameters(
                            order.getHeader().id(),
                            rowNumber++,
                            itemNumber,
                            line.getProductId(),
                            line.getSku(),
                            line.getProduct().name(),
                            price.unitPrice(),
                            price.discount(),
                            price.tax(),
                            line.getCarriedValue(),
                            line.getExchanged(),
                            allocation.getLocation(),
                            allocation.getQuantity(),
                            allocation.getRemoved(),
                            allocation.getShipped(),
                            allocation.getReturned(),
                            toJson(line.getProduct().components()),
                            line.getProduct().requiresShipping()));
                }
                itemNumber++;
            }
        }
        return rows;
    }

    static List<@Nullable Object[]> toComponentRows(List<Order> orders) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Order order : orders) {
            for (int itemNumber = 0; itemNumber < order.getLines().size(); itemNumber++) {
                for (StockComponent component : requireNonNullElse(
                        order.getLines().get(itemNumber).getProduct().components(), List.<StockComponent>of())) {
                    rows.add(JdbcSupport.toParameters(
                            component.productId(), order.getHeader().id(), (long) itemNumber, component.quantity()));
                }
            }
        }
        return rows;
    }

    private static @Nullable String toJson(@Nullable Object value) {
        return value == null ? null : JSON.writeValueAsString(value);
    }
}
