package dev.holdfast.order;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.event.Event;
import dev.holdfast.event.EventType;
import dev.holdfast.order.payment.Refund;
import dev.holdfast.order.request.CancelOrderRequest;
import dev.holdfast.order.request.Charge;
import dev.holdfast.order.request.OrderDetails;
import dev.holdfast.order.request.PaymentNotification;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The rules of one order: two mugs at 1000 from two locations, and 500 for shipping. */
class OrderTest {
    private static final long MUG = 1;
    private static final long TOTAL = 2_500;
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final Duration HOLD = Duration.ofMinutes(15);
    private static final ChangeContext CONTEXT = new ChangeContext("admin", NOW);

    private final Order order = Order.place(
            new OrderHeader(
                    UUID.randomUUID(),
                    IdempotencyKey.ofAdmin("key", "order", 1),
                    "customer",
                    null,
                    List.of(new Charge("Shipping", 500, Charge.Type.SHIPPING)),
                    TOTAL,
                    "USD",
                    "storefront",
                    NOW),
            new ArrayList<>(List.of(new OrderLine(
                    new OrderedProduct(MUG, "MUG", "Mug", true, null),
                    new LinePrice(1_000, 0, 0),
                    new ArrayList<>(List.of(new Allocation("main", 1), new Allocation("east", 1))),
                    null,
                    0))),
            new OrderDetails(null, null),
            HOLD);

    private final OrderFulfilment fulfilment = new OrderFulfilment(order, CONTEXT);

    @Test
    void placingReservesEachAllocation() {
        assertThat(drainStockChanges()).containsExactly("RESERVE 1 main", "RESERVE 1 east");
        assertThat(order.getEvents()).extracting(Event::type).containsExactly(EventType.ORDER_PLACED);
    }

    @Test
    void repeatedPaymentSellsOnce() {
        drainStockChanges();

        assertThat(applyPayment("first", TOTAL)).isEmpty();
        assertThat(applyPayment("first", TOTAL)).isEmpty();

        assertThat(drainStockChanges()).containsExactly("SELL 1 main", "SELL 1 east");
        assertThat(order.getState().status()).isEqualTo(OrderStatus.PAID);
    }

    @Test
    void paymentThatCannotBeAppliedBecomesOneRefund() {
        applyPayment("short", 1);
        applyPayment("short", 1);
        applyPayment("first", TOTAL);
        applyPayment("second", TOTAL);

        assertThat(getRefunds()).containsExactly("WRONG_AMOUNT 1", "ALREADY_PAID 2500");
        assertThat(order.getAccount().getAmountRefunded()).isZero();
    }

    @Test
    void expiresAtTheDeadlineAndNotBefore() {
        drainStockChanges();

        order.expire(new ChangeContext("system", NOW.plus(HOLD).minusMillis(1)));
        assertThat(drainStockChanges()).isEmpty();

        order.expire(new ChangeContext("system", NOW.plus(HOLD)));
        assertThat(drainStockChanges()).containsExactly("RELEASE 1 main", "RELEASE 1 east");
        assertThat(order.getState().cancelReason()).isEqualTo(CancelReason.PAYMENT_TIMEOUT);
    }

    @Test
    void cancellingAPaidOrderNeedsARefundDecision() {
        applyPayment("first", TOTAL);
        drainStockChanges();

        assertRejected(ErrorCode.WRONG_ORDER_STATE, () -> order.cancel(CancelOrderRequest.IF_UNPAID, CONTEXT));
        order.cancel(new CancelOrderRequest(true, false), CONTEXT);

        assertThat(drainStockChanges()).containsExactly("WRITE_OFF 1 main", "WRITE_OFF 1 east");
        assertThat(getRefunds()).containsExactly("CANCELLATION 2500");
    }

    @Test
    void lastShipmentCompletesTheOrder() {
        applyPayment("first", TOTAL);

        fulfilment.ship(fulfilment.selectForShipment("east", null), null, null);
        assertThat(order.getState().status()).isEqualTo(OrderStatus.PAID);

        fulfilment.ship(fulfilment.selectForShipment(null, null), null, null);
        assertThat(order.getState().status()).isEqualTo(OrderStatus.SHIPPED);
    }

    @Test
    void removalTakesTheLastLocationFirstAndTheLastUnitRefundsTheCharges() {
        applyPayment("first", TOTAL);
        drainStockChanges();

        removeMugs(1);
        removeMugs(1);

        assertThat(drainStockChanges()).containsExactly("RESTOCK 1 east", "RESTOCK 1 main");
        assertThat(getRefunds()).containsExactly("REMOVAL 1000", "REMOVAL 1500");
        assertThat(order.getState().status()).isEqualTo(OrderStatus.CANCELLED);
    }

    @Test
    void rejectedChangeLeavesTheOrderAsItWas() {
        applyPayment("first", TOTAL);
        drainStockChanges();
        OrderView before = OrderView.of(order);

        assertRejected(ErrorCode.MORE_THAN_ORDERED, () -> removeMugs(3));
        assertRejected(ErrorCode.MORE_THAN_ORDERED, () -> fulfilment.returnItems(Map.of(MUG, 1L), "main", null));

        assertThat(OrderView.of(order)).isEqualTo(before);
        assertThat(drainStockChanges()).isEmpty();
    }

    @Test
    void partialPaymentsSellOnlyAtTheTotalAndAreRefundedNewestFirst() {
        drainStockChanges();
        order.pay(
                new PaymentNotification("gift-card", 1_800, PaymentNotification.Outcome.SUCCEEDED, true),
                false,
                CONTEXT);
        assertThat(drainStockChanges()).isEmpty();

        applyPayment("card", 700);
        removeMugs(1);

        assertThat(order.getAccount().getRefunds())
                .map(refund -> refund.paymentReference() + " " + refund.amount())
                .containsExactly("card 700", "gift-card 300");
    }

    @Test
    void reallocatingAPaidUnitReversesItsSaleAndSellsAtTheTarget() {
        applyPayment("first", TOTAL);
        drainStockChanges();

        fulfilment.reallocate(fulfilment.selectForReallocation("east", Map.of(MUG, 1L)), "main");

        assertThat(drainStockChanges()).containsExactly("RESTOCK 1 east", "RESERVE 1 main", "SELL 1 main");
        assertThat(OrderView.of(order).items().getFirst().allocations())
                .containsExactly(new OrderView.AllocationView("main", 2, 2));
    }

    @Test
    void shippingPartOfASplitLineNeedsALocation() {
        applyPayment("first", TOTAL);

        assertRejected(ErrorCode.INVALID_REQUEST, () -> fulfilment.selectForShipment(null, Map.of(MUG, 1L)));
        assertThat(fulfilment.selectForShipment(null, Map.of(MUG, 2L))).hasSize(2);
    }

    private Optional<Refund> applyPayment(String reference, long amount) {
        return order.pay(
                new PaymentNotification(reference, amount, PaymentNotification.Outcome.SUCCEEDED, null),
                false,
                CONTEXT);
    }

    private void removeMugs(long quantity) {
        fulfilment.removeItems(Map.of(MUG, quantity), true, null);
    }

    private List<String> drainStockChanges() {
        var changes = new ArrayList<String>();
        order.drainStockChanges(
                change -> changes.add(change.type() + " " + change.quantity() + " " + change.location()));
        return changes;
    }

    private List<String> getRefunds() {
        return order.getAccount().getRefunds().stream()
                .map(refund -> refund.reason() + " " + refund.amount())
                .toList();
    }

    private static void assertRejected(ErrorCode code, Runnable change) {
        assertThatThrownBy(change::run)
                .isInstanceOfSatisfying(
                        ApiException.class,
                        rejection -> assertThat(rejection.getCode()).isEqualTo(code));
    }
}
