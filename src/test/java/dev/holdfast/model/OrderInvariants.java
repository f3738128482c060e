package dev.holdfast.model;

import static dev.holdfast.model.ShopStateSnapshot.LOCATIONS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.StockLevelSnapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/** What holds after any sequence or interleaving of actions. */
final class OrderInvariants {
    private OrderInvariants() {}

    /** The ledger counts the units that are not sold. */
    static StockLevelSnapshot deriveLevels(
            int product, String location, List<ShopStateSnapshot.Entry> ledger, List<ShopStateSnapshot.Order> orders) {
        Map<String, Long> unshippedByStatus = orders.stream()
                .collect(groupingBy(
                        ShopStateSnapshot.Order::status,
                        Collectors.summingLong(order ->
                                order.sumStock(product, line -> line.unshipped().getOrDefault(location, 0L)))));
        long unsold = ledger.stream()
                .filter(entry -> entry.location().equals(location))
                .mapToLong(ShopStateSnapshot.Entry::quantity)
                .sum();
        long reserved = unshippedByStatus.getOrDefault("PENDING_PAYMENT", 0L);
        return new StockLevelSnapshot(unsold - reserved, reserved, unshippedByStatus.getOrDefault("PAID", 0L));
    }

    static long sumBackordered(int product, List<ShopStateSnapshot.Order> orders) {
        return orders.stream()
                .mapToLong(order -> order.sumUnits(
                        product, line -> line.unshipped().getOrDefault(ShopStateSnapshot.BACKORDERED, 0L)))
                .sum();
    }

    /** Removing the last other unit would deliver a coupon, so these go first. */
    static boolean removesCoupon(OrderAction.Reverse action) {
        return action.product() == ShopStateSnapshot.COUPON && !action.shipped();
    }

    static void assertInvariants(ShopStateSnapshot snapshot) {
        for (int product = 0; product < ShopStateSnapshot.PRODUCTS; product++) {
            assertStockIsConsistent(snapshot, product);
        }
        for (ShopStateSnapshot.Order order : snapshot.orders()) {
            assertPaymentsEqualKeptPlusRefunded(order);
            assertEachUnitHasOneState(order);
        }
        assertThat(snapshot.orders())
                .flatMap(ShopStateSnapshot.Order::payments)
                .map(ShopStateSnapshot.Payment::reference)
                .doesNotHaveDuplicates();
    }

    /** Removes and returns every unit of the paid orders with default refunds, in random parts and in random order. */
    static List<OrderAction.Reverse> generateFullReversal(ShopStateSnapshot snapshot, Random random) {
        var actions = new ArrayList<OrderAction.Reverse>();
        for (ShopStateSnapshot.Order order : snapshot.orders()) {
            for (ShopStateSnapshot.Line line :
                    order.paymentReference() == null ? List.<ShopStateSnapshot.Line>of() : order.lines()) {
                for (boolean shipped : List.of(false, true)) {
                    long remaining = shipped ? line.shipped() - line.returned() : line.sumUnshipped();
                    while (remaining > 0) {
                        long quantity = 1 + random.nextLong(remaining);
                        actions.add(new OrderAction.Reverse(
                                order.key(),
                                shipped,
                                line.product(),
                                quantity,
                                random.nextBoolean(),
                                null,
                                actions.size() + 1));
                        remaining -= quantity;
                    }
                }
            }
        }
        Collections.shuffle(actions, random);
        actions.sort(Comparator.comparing(action -> !removesCoupon(action)));
        return actions;
    }

    /** The shop keeps only what staff chose not to refund: a void refund, or an explicit {@code refundAmount}. */
    static void assertFullyRefunded(
            ShopStateSnapshot snapshot, List<OrderAction.Reverse> fullReversal, List<Scenario> scenarios) {
        Set<Integer> keys = fullReversal.stream().map(OrderAction::order).collect(toSet());
        scenarios.stream().flatMap(Scenario::streamActions).forEach(action -> {
            if (action instanceof OrderAction.Reverse reverse && reverse.refundAmount() != null) {
                keys.remove(reverse.order());
            }
        });
        snapshot.orders().stream()
                .filter(order -> keys.contains(order.key()))
                .forEach(order -> assertThat(order.kept())
                        .as("kept of %s", order)
                        .isBetween(
                                0L,
                                order.sumRefunds(refund ->
                                        !refund.isRejection() && refund.status().equals("VOID"))));
    }

    private static void assertStockIsConsistent(ShopStateSnapshot snapshot, int number) {
        ShopStateSnapshot.Product product = snapshot.products().get(number);
        for (String location : LOCATIONS) {
            assertThat(product.levels().get(location))
                    .as("stock at %s, against the ledger and the open orders", location)
                    .isEqualTo(deriveLevels(number, location, product.ledger(), snapshot.orders()));
            assertThat(product.levels().get(location).available()).isNotNegative();
        }
        assertThat(product.backordered())
                .isEqualTo(sumBackordered(number, snapshot.orders()))
                .isLessThanOrEqualTo(ShopStateSnapshot.FIRST_BACKORDER_LIMIT);
        if (number < ShopStateSnapshot.BUNDLE) {
            assertThat(product.stock())
                    .isEqualTo(Math.max(product.levels().get("main").available() - product.safetyStock(), 0)
                            + product.levels().get("East").available());
        }
    }

    private static void assertPaymentsEqualKeptPlusRefunded(ShopStateSnapshot.Order order) {
        long paid = order.payments().stream()
                .mapToLong(ShopStateSnapshot.Payment::amount)
                .sum();
        assertThat(paid)
                .as("payments of %s", order)
                .isEqualTo(order.kept() + order.sumRefunds(ShopStateSnapshot.Refund::reducesPayment))
                .isLessThanOrEqualTo(order.total());
        if (order.paymentReference() != null) {
            assertThat(paid).as("payments of %s", order).isEqualTo(order.total());
        }
        order.payments()
                .forEach(payment -> assertThat(order.sumRefunds(refund -> refund.reducesPayment()
                                && refund.paymentReference().equals(payment.reference())))
                        .as("refunds of %s", payment)
                        .isLessThanOrEqualTo(payment.amount()));
    }

    private static void assertEachUnitHasOneState(ShopStateSnapshot.Order order) {
        for (ShopStateSnapshot.Line line : order.lines()) {
            long cancelled = order.status().equals("CANCELLED") ? line.quantity() - line.removed() : 0;
            assertThat(line.sumUnshipped() + line.removed() + line.shipped() + cancelled)
                    .as("units of %s", order)
                    .isEqualTo(line.quantity());
            assertThat(line.returned()).as("returned units of %s", order).isBetween(0L, line.shipped());
            assertThat(order.shipments().stream()
                            .mapToLong(shipment -> shipment.quantities().getOrDefault(line.product(), 0L))
                            .sum())
                    .as("units in the shipments of %s", order)
                    .isEqualTo(
                            line.product() == ShopStateSnapshot.COUPON
                                    ? 0
                                    : order.sumUnits(line.product(), ShopStateSnapshot.Line::shipped));
        }
        assertThat(order.status().equals("SHIPPED"))
                .as("whether %s is shipped", order)
                .isEqualTo(order.lines().stream().anyMatch(line -> line.shipped() > 0)
                        && order.lines().stream()
                                .allMatch(line -> line.unshipped().isEmpty()));
    }
}
