package dev.holdfast.order.report;

import static java.util.stream.Collectors.joining;

import dev.holdfast.order.OrderStatus;
import dev.holdfast.platform.jdbc.JdbcSupport;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The units that unpaid and unshipped orders have allocated. */
@Component
public class OpenOrderRepository {
    public record AllocatedQuantity(long productId, String location, long unpaid, long paid) {}

    /** An open order whose {@code quantity} units a shortfall may leave unfilled. */
    public record ShortfallAffectedOrder(
            UUID id, String customerId, OrderStatus status, String location, long quantity) {}

    private static final int MAX_AFFECTED_ORDERS = 1_000;

    private final JdbcClient db;

    OpenOrderRepository(JdbcClient db) {
        this.db = db;
    }

    /** The newest open orders whose units together cover a shortfall. */
    public List<ShortfallAffectedOrder> findNewestCoveringShortfall(long productId, String location, long shortfall) {
        List<ShortfallAffectedOrder> newest = Stream.of(Source.values())
                .flatMap(source -> db
                        .sql("""
                select o.id, o.customer_id, o.status, %s from %s where %s = ? and l.location = ? and l.quantity > l.removed + l.shipped
                    and o.status in ('PENDING_PAYMENT', 'PAID') order by %s.order_id desc limit ?""".formatted(source.unshipped, source.tables, source.alias + ".product_id", source.alias))
                        .params(productId, location, Math.min(shortfall, MAX_AFFECTED_ORDERS))
                        .query((row, _) -> new ShortfallAffectedOrder(
                                JdbcSupport.toUuid(row.getBytes(1)),
                                JdbcSupport.fromUtf8Bytes(row.getBytes(2)),
                                OrderStatus.valueOf(row.getString(3)),
                                location,
                                row.getLong(4)))
                        .list()
                        .stream())
                .sorted(Comparator.comparing(ShortfallAffectedOrder::id).reversed())
                .limit(MAX_AFFECTED_ORDERS)
                .toList();
        int count = 0;
        for (long covered = 0; covered < shortfall && count < newest.size(); count++) {
            covered += newest.get(count).quantity();
        }
        return newest.subList(0, count);
    }

    /** Backordered units are at the location {@link Allocation#BACKORDERED}. One statement, so it sees one moment. */
    public List<AllocatedQuantity> sumAllocatedQuantities(Collection<Long> productIds) {
        String sumsBySource = Stream.of(Source.values())
                .map(source -> """
                select %1$s.product_id, l.location,
                    sum(case when o.status = 'PENDING_PAYMENT' then %2$s else 0 end) unpaid, sum(case when o.status = 'PAID' then %2$s else 0 end) paid
                from %3$s where o.status in ('PENDING_PAYMENT', 'PAID') and %1$s.product_id %4$s
                group by %1$s.product_id, l.location""".formatted(
                        source.alias, source.unshipped, source.tables, JdbcSupport.createIdPredicate(productIds)))
                .collect(joining(" union all "));
        return db.sql("select product_id, location, sum(unpaid), sum(paid) from (" + sumsBySource
                        + ") s group by product_id, location")
                .query((row, _) ->
                        new AllocatedQuantity(row.getLong(1), row.getString(2), row.getLong(3), row.getLong(4)))
                .list();
    }

    /** An order takes a product by a line of its own, or as a component of a bundle. */
    private enum Source {
        LINE(
                "l",
                "(l.quantity - l.removed - l.shipped)",
                "orders o join order_lines l on l.order_id = o.id and l.components is null"),
        COMPONENT(
                "c",
                "(l.quantity - l.removed - l.shipped) * c.quantity",
                "orders o join order_components c on c.order_id = o.id join order_lines l on l.order_id = c.order_id and l.item_no = c.item_no");

        /** Of the table that has the product's id. */
        final String alias;

        final String unshipped;
        final String tables;

        Source(String alias, String unshipped, String tables) {
            this.alias = alias;
            this.unshipped = unshipped;
            this.tables = tables;
        }
    }
}
