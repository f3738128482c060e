package dev.holdfast.model;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.HoldfastApplication;
import dev.holdfast.support.AdjustableClock;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestApiKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.Environment;

/**
 * One instance serializes its commands, which hides race conditions. A second instance therefore uses the same
 * database, with no shared lock and one transaction per request, so only the database enforces consistency.
 */
class InterleavingTest extends AbstractPropertyTest {

    private record Sent(Action action, String outcome) {}

    @Autowired
    private Environment settings;

    private ConfigurableApplicationContext second;
    private ShopApiFixture secondShop;

    @BeforeProperty
    void startSecondInstance() {
        Stream<String> shared = Stream.of(
                        "server.address",
                        "spring.datasource.url",
                        "spring.datasource.username",
                        "spring.datasource.password",
                        "holdfast.data-dir",
                        "holdfast.admin-keys",
                        "holdfast.storefront-keys")
                .filter(settings::containsProperty)
                .map(name -> "--" + name + "=" + settings.getProperty(name));
        Stream<String> instanceSettings =
                Stream.of("--server.port=0", "--holdfast.batch-size=1", "--holdfast.redis-url=");
        second = new SpringApplicationBuilder(HoldfastApplication.class)
                .initializers((GenericApplicationContext context) ->
                        context.registerBean(AdjustableClock.class, () -> clock, bean -> bean.setPrimary(true)))
                .run(Stream.concat(shared, instanceSettings).toArray(String[]::new));
        ApiClient api = ApiClient.forPort(second.getEnvironment().getRequiredProperty("local.server.port", int.class));
        secondShop = new ShopApiFixture(api.withToken(TestApiKeys.STOREFRONT), api.withToken(TestApiKeys.ADMIN));
    }

    @AfterProperty
    void stopSecondInstance() {
        second.close();
    }

    /** Not shrunk, because the seed repeats the requests but not the way in which they interleave. */
    @Property(tries = 10, seed = "2", edgeCases = EdgeCasesMode.NONE, shrinking = ShrinkingMode.OFF)
    void invariantsHoldForAnyRequestInterleaving(@ForAll("scenarios") List<Scenario> scenarios, @ForAll Random random) {
        var system = SystemUnderTest.open(shop, clock);
        List<SystemUnderTest> instances = List.of(system, system.withClient(secondShop));

        var log = new ArrayList<Sent>();
        for (Scenario scenario : scenarios) {
            log.addAll(sendConcurrently(List.of(scenario.order(), scenario.duplicate()), instances));
            scenario.setup().forEach(action -> log.addAll(sendConcurrently(List.of(action), instances)));
            log.addAll(sendConcurrently(scenario.actions(), instances));
        }
        system.awaitTimeouts();

        ShopStateSnapshot snapshot = system.readShopSnapshot();
        assertThat(snapshot.orders())
                .as("the orders that were acknowledged, once each")
                .map(ShopStateSnapshot.Order::key)
                .containsExactlyInAnyOrderElementsOf(system.placed().keySet());
        for (int product = 0; product < ShopStateSnapshot.PRODUCTS; product++) {
            assertMovementsPostedOnce(snapshot, product, log);
        }
        for (ShopStateSnapshot.Order order : snapshot.orders()) {
            assertPaymentsAndRefundsMatch(order, log);
            assertTerminalStatusIsFinal(order, log);
            assertKeyedActionsAppliedOnce(order, log);
        }
        OrderInvariants.assertInvariants(snapshot);
        assertThat(snapshot.products())
                .map(ShopStateSnapshot.Product::size)
                .filteredOn(Objects::nonNull)
                .doesNotHaveDuplicates();

        List<OrderAction.Reverse> fullReversal = OrderInvariants.generateFullReversal(snapshot, random);
        for (boolean removesCoupon : List.of(true, false)) {
            assertThat(sendConcurrently(
                            fullReversal.stream()
                                    .filter(action -> OrderInvariants.removesCoupon(action) == removesCoupon)
                                    .toList(),
                            instances))
                    .allMatch(sent -> sent.outcome().equals("201"));
        }
        ShopStateSnapshot reversed = system.readShopSnapshot();
        OrderInvariants.assertInvariants(reversed);
        OrderInvariants.assertFullyRefunded(reversed, fullReversal, scenarios);
    }

    /** Sends every action to every instance concurrently. */
    private static List<Sent> sendConcurrently(List<? extends Action> actions, List<SystemUnderTest> instances) {
        int copies = instances.size();
        return actions.isEmpty()
                ? List.of()
                : ConcurrentRunner.runConcurrently(
                        actions.size() * copies, n -> sendAction(actions.get(n / copies), instances.get(n % copies)));
    }

    private static Sent sendAction(Action action, SystemUnderTest instance) {
        ApiResponse response = action.send(instance);
        assertThat(response.status()).as("%s", response).isLessThan(500);
        return new Sent(action, response.getOutcome());
    }

    private static void assertMovementsPostedOnce(ShopStateSnapshot snapshot, int product, List<Sent> log) {
        List<ShopStateSnapshot.Entry> ledger = snapshot.products().get(product).ledger();
        var expected = new ArrayList<>(ShopStateSnapshot.getFirstReceipts(product));
        List<Action.MoveStock> moves =
                filterActions(log, Action.MoveStock.class, "201").toList();
        assertThat(moves).map(Action.MoveStock::key).doesNotHaveDuplicates();
        moves.stream()
                .filter(move -> move.product() == product)
                .forEach(move -> expected.add(new ShopStateSnapshot.Entry(move.type(), move.quantity(), "main", null)));
        expected.addAll(listPlanningEntries(product, log));
        assertThat(ledger).filteredOn(entry -> entry.order() == null).containsExactlyInAnyOrderElementsOf(expected);

        // The responses show neither whether a reallocation preceded the payment, nor which of two cancels applied.
        for (ShopStateSnapshot.Order order : snapshot.orders()) {
            long sold =
                    order.paymentReference() == null ? 0 : order.sumStock(product, ShopStateSnapshot.Line::quantity);
            // A backordered unit is sold only when it is filled.
            long soldAtLeast = product == ShopStateSnapshot.BACKORDERABLE
                    ? order.sumStock(product, ShopStateSnapshot.Line::shipped)
                    : sold;
            long reallocated = sumApplied(
                    log,
                    order,
                    OrderAction.Reallocate.class,
                    action -> action.quantity()
                            * ShopStateSnapshot.getComponents(action.product()).getOrDefault(product, 0L));
            assertThat(ledger.stream()
                            .filter(entry -> entry.type().equals("SALE") && entry.order() == order.key())
                            .mapToLong(entry -> -entry.quantity())
                            .sum())
                    .as("units sold to %s", order)
                    .isBetween(soldAtLeast, sold + reallocated);
        }
    }

    private static List<ShopStateSnapshot.Entry> listPlanningEntries(int number, List<Sent> log) {
        var product = new ReferenceProduct(number);
        product.ledger.clear();
        filterActions(log, StockAction.CountLate.class, "201")
                .filter(count -> count.product() == number)
                .forEach(_ -> product.countLate());
        filterActions(log, StockAction.ExpectStock.class, "201")
                .filter(expected -> expected.product() == number)
                .forEach(expected -> {
                    product.outstanding.put(expected, StockAction.ExpectStock.QUANTITY);
                    if (expected.isTransfer()) {
                        product.ledger.add(new ShopStateSnapshot.Entry(
                                "TRANSFER", -StockAction.ExpectStock.QUANTITY, "main", null));
                    }
                });
        filterActions(log, StockAction.ReceiveExpected.class, "201")
                .map(StockAction.ReceiveExpected::expected)
                .filter(expected -> expected.product() == number)
                .forEach(expected -> assertThat(product.receiveExpected(expected))
                        .as("a receipt of %s", expected)
                        .isEqualTo("201"));
        return product.ledger;
    }

    private static void assertPaymentsAndRefundsMatch(ShopStateSnapshot.Order order, List<Sent> log) {
        assertThat(order.payments())
                .as("payments applied to %s", order)
                .map(ShopStateSnapshot.Payment::reference)
                .containsExactlyInAnyOrderElementsOf(listPaymentReferences(log, order, "200"));
        assertThat(order.refunds())
                .as("refunds of %s", order)
                .filteredOn(ShopStateSnapshot.Refund::isRejection)
                .map(ShopStateSnapshot.Refund::paymentReference)
                .containsExactlyInAnyOrderElementsOf(listPaymentReferences(log, order, "409 PAYMENT_NOT_APPLIED"));
        assertThat(order.refunds())
                .filteredOn(refund -> refund.reason().equals("CANCELLATION"))
                .map(ShopStateSnapshot.Refund::paymentReference)
                .doesNotHaveDuplicates();
    }

    private static void assertKeyedActionsAppliedOnce(ShopStateSnapshot.Order order, List<Sent> log) {
        long exchanged = sumApplied(log, order, OrderAction.Exchange.class, OrderAction.Exchange::quantity);
        assertThat(order.lines().stream()
                        .mapToLong(ShopStateSnapshot.Line::exchanged)
                        .sum())
                .as("exchanged units of %s", order)
                .isEqualTo(exchanged);
        assertThat(order.lines().stream()
                        .mapToLong(line -> line.removed() + line.returned())
                        .sum())
                .as("removed and returned units of %s", order)
                .isEqualTo(
                        exchanged + sumApplied(log, order, OrderAction.Reverse.class, OrderAction.Reverse::quantity));
        assertThat(order.sumRefunds(refund -> List.of("GOODWILL", "CHARGEBACK").contains(refund.reason())))
                .as("refunds without goods of %s", order)
                .isEqualTo(sumApplied(log, order, OrderAction.CreateRefund.class, OrderAction.CreateRefund::amount));
    }

    private static void assertTerminalStatusIsFinal(ShopStateSnapshot.Order order, List<Sent> log) {
        long shipped = order.lines().stream()
                .filter(line -> line.product() != ShopStateSnapshot.COUPON)
                .mapToLong(ShopStateSnapshot.Line::shipped)
                .sum();
        if (filterActions(log, Action.Ship.class, "200").noneMatch(ship -> ship.order() == order.key())) {
            assertThat(shipped)
                    .as("shipped units of %s", order)
                    .isEqualTo(sumApplied(
                            log, order, OrderAction.CreateShipment.class, OrderAction.CreateShipment::quantity));
        } else if (order.lines().stream()
                .allMatch(line -> line.exchanged() == 0 && line.product() != ShopStateSnapshot.BACKORDERABLE)) {
            assertThat(order.status()).as("%s", order).isEqualTo("SHIPPED");
        }
        assertThat(order.status().equals("CANCELLED"))
                .as("whether %s was cancelled", order)
                .isEqualTo("PAYMENT_TIMEOUT".equals(order.cancelReason())
                        || order.lines().stream().allMatch(line -> line.removed() == line.quantity())
                        || filterActions(log, Action.Cancel.class, "200")
                                .anyMatch(cancel -> cancel.order() == order.key()));
    }

    private static Set<String> listPaymentReferences(List<Sent> log, ShopStateSnapshot.Order order, String outcome) {
        return filterActions(log, Action.Pay.class, outcome)
                .filter(payment -> payment.order() == order.key() && payment.succeeded())
                .map(Action.Pay::reference)
                .collect(toSet());
    }

    private static <A extends OrderAction> long sumApplied(
            List<Sent> log, ShopStateSnapshot.Order order, Class<A> actionType, ToLongFunction<A> count) {
        return filterActions(log, actionType, "201")
                .filter(action -> action.order() == order.key())
                .mapToLong(count)
                .sum();
    }

    /** Repeats count once. */
    private static <A extends Action> Stream<A> filterActions(List<Sent> log, Class<A> actionType, String outcome) {
        return log.stream()
                .filter(sent -> sent.outcome().equals(outcome))
                .map(Sent::action)
                .filter(actionType::isInstance)
                .map(actionType::cast)
                .distinct();
    }
}
