package dev.holdfast.csv.exporter;

import dev.holdfast.csv.exporter.CsvExportWriter.CsvOutputRow;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.ShipmentRepository;
import dev.holdfast.order.payment.PaymentRepository;
import dev.holdfast.order.payment.RefundService;
import dev.holdfast.order.query.OrderQueryService;
import dev.holdfast.order.request.Charge;
import dev.holdfast.platform.LocalizedNumberParser;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The exports that close a month. Amounts are in the major units of each row's currency. */
@Component
public class OrderExportFactory {
    private final OrderQueryService orders;
    private final PaymentRepository payments;
    private final RefundService refunds;
    private final ShipmentRepository shipments;

    OrderExportFactory(
            OrderQueryService orders, PaymentRepository payments, RefundService refunds, ShipmentRepository shipments) {
        this.orders = orders;
        this.payments = payments;
        this.refunds = refunds;
        this.shipments = shipments;
    }

    public CsvExportWriter createOrderWriter(@Nullable Instant from, @Nullable Instant to) {
        return CsvExportWriter.of(
                "orders",
                "id,created_at,status,customer_id,reference,payment_reference,paid_at,shipped_at,cancelled_at,"
                        + "cancel_reason,currency,charges,total,refunded,sku,name,quantity,unit_price,removed,shipped,returned,"
                        + "exchanged,line_discount,line_tax,line_total,subtotal,discount,tax,shipping,fees,paid",
                paging -> orders.listOrders(OrderQueryService.Filter.ofTimeRange(from, to), paging),
                OrderExportFactory::toOrderRows);
    }

    public CsvExportWriter createPaymentWriter(@Nullable Instant from, @Nullable Instant to) {
        return CsvExportWriter.of(
                "payments",
                "created_at,order_id,reference,currency,amount",
                paging -> payments.findPage(from, to, paging),
                row -> Stream.of(CsvOutputRow.of(
                        row.payment().createdAt(),
                        row.orderId(),
                        row.payment().reference(),
                        row.currency(),
                        LocalizedNumberParser.toMajorUnits(row.payment().amount(), row.currency()))));
    }

    public CsvExportWriter createRefundWriter(@Nullable Instant from, @Nullable Instant to) {
        return CsvExportWriter.of(
                "refunds",
                "id,created_at,order_id,payment_reference,currency,amount,reason,status,done_at,reference,note",
                paging -> refunds.listRefunds(new RefundService.Filter(null, null, from, to), paging),
                refund -> Stream.of(CsvOutputRow.of(
                        refund.id(),
                        refund.createdAt(),
                        refund.orderId(),
                        refund.paymentReference(),
                        refund.currency(),
                        LocalizedNumberParser.toMajorUnits(refund.amount(), refund.currency()),
                        refund.reason(),
                        refund.status(),
                        refund.doneAt(),
                        refund.reference(),
                        refund.note())));
    }

    public CsvExportWriter createShipmentWriter(@Nullable Instant from, @Nullable Instant to) {
        return CsvExportWriter.of(
                "shipments",
                "id,created_at,order_id,location,carrier,tracking_number,sku,quantity",
                paging -> shipments.findPage(from, to, paging),
                shipment -> shipment.items().stream()
                        .map(item -> CsvOutputRow.of(
                                shipment.id(),
                                shipment.createdAt(),
                                shipment.orderId(),
                                shipment.location(),
                                shipment.carrier(),
                                shipment.trackingNumber(),
                                item.sku(),
                                item.quantity())));
    }

    /** One row for each item. The order's amounts are in its first row only, so that column sums are correct. */
    private static Stream<CsvOutputRow> toOrderRows(OrderView order) {
        LongFunction<BigDecimal> money = amount -> LocalizedNumberParser.toMajorUnits(amount, order.currency());
        OrderTotals totals = OrderTotals.of(order);
        return IntStream.range(0, order.items().size()).mapToObj(index -> {
            OrderView.Item item = order.items().get(index);
            LongFunction<@Nullable BigDecimal> once = amount -> index == 0 ? money.apply(amount) : null;
            return CsvOutputRow.of(
                    order.id(),
                    order.createdAt(),
                    order.status(),
                    order.customerId(),
                    order.reference(),
                    order.paymentReference(),
                    order.paidAt(),
                    order.shippedAt(),
                    order.cancelledAt(),
                    order.cancelReason(),
                    order.currency(),
                    once.apply(totals.charges()),
                    once.apply(order.total()),
                    once.apply(order.refunded()),
                    item.sku(),
                    item.name(),
                    item.quantity(),
                    money.apply(item.unitPrice()),
                    item.removed(),
                    item.shipped(),
                    item.returned(),
                    item.exchanged(),
                    money.apply(item.discount()),
                    money.apply(item.tax()),
                    money.apply(item.total()),
                    once.apply(totals.subtotal()),
                    once.apply(totals.discount()),
                    once.apply(totals.tax()),
                    once.apply(totals.shipping()),
                    once.apply(totals.fees()),
                    once.apply(order.amountPaid()));
        });
    }

    /** {@code subtotal - discount + tax + shipping + fees} is the order's total. */
    private record OrderTotals(long charges, long subtotal, long discount, long tax, long shipping, long fees) {
        static OrderTotals of(OrderView order) {
            List<Charge> charges = order.charges();
            return new OrderTotals(
                    charges.stream().mapToLong(Charge::amount).sum(),
                    order.items().stream()
                            .mapToLong(item -> item.unitPrice() * item.quantity())
                            .sum(),
                    order.items().stream().mapToLong(OrderView.Item::discount).sum()
                            - Charge.sumByType(charges, Charge.Type.DISCOUNT),
                    order.items().stream().mapToLong(OrderView.Item::tax).sum()
                            + Charge.sumByType(charges, Charge.Type.TAX),
                    Charge.sumByType(charges, Charge.Type.SHIPPING),
                    Charge.sumByType(charges, Charge.Type.FEE));
        }
    }
}
