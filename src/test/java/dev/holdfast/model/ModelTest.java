package dev.holdfast.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiResponse;
import java.util.List;
import java.util.Random;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import tools.jackson.databind.JsonNode;

class ModelTest extends AbstractPropertyTest {

    /** Detects a generator change that leaves a rule untested. */
    private static final List<String> REQUIRED_EVENTS = List.of(
            "Place 201",
            "Place 409 OUT_OF_STOCK",
            "Place 409 NOT_ON_SALE",
            "Place 409 PRICE_CHANGED",
            "Place 422 IDEMPOTENCY_KEY_REUSED",
            "Pay 200",
            "Pay 422 IDEMPOTENCY_KEY_REUSED",
            "Cancel 409 WRONG_ORDER_STATE",
            "Hold 200",
            "Hold 409 WRONG_ORDER_STATE",
            "Ship 200",
            "Ship 409 WRONG_ORDER_STATE",
            "MoveStock 201",
            "MoveStock 409 STOCK_PROMISED",
            "MoveStock 422 IDEMPOTENCY_KEY_REUSED",
            "cancelled REQUESTED",
            "cancelled PAYMENT_TIMEOUT",
            "refund WRONG_AMOUNT",
            "refund ALREADY_PAID",
            "refund PAID_AFTER_CANCELLATION",
            "refund CANCELLATION",
            "refund REMOVAL",
            "refund RETURN",
            "refund GOODWILL",
            "refund CHARGEBACK",
            "payments 2",
            "Pay 409 PAYMENT_REFERENCE_IN_USE",
            "CreateShipment 201",
            "CreateShipment 409 MORE_THAN_ORDERED",
            "Reallocate 201",
            "Reallocate 409 OUT_OF_STOCK",
            "Exchange 201",
            "Exchange 409 OUT_OF_STOCK",
            "Exchange 409 MORE_THAN_ORDERED",
            "Reverse 409 MORE_THAN_ORDERED",
            "CreateRefund 409 MORE_THAN_ORDERED",
            "ChangeRefund 200",
            "ChangeRefund 409 REFUND_ALREADY_DONE",
            "ChangeRefund 409 WRONG_REFUND_STATE",
            "UpdateMetadata 200",
            "erase 200",
            "erase 409 WRONG_ORDER_STATE",
            "SetSafetyStock 200",
            "CountLate 201",
            "ExpectStock 201",
            "ExpectStock 409 STOCK_PROMISED",
            "ReceiveExpected 201",
            "ReceiveExpected 409 INCOMING_STOCK_CLOSED",
            "CloseExpected 200",
            "SetDraft 200",
            "SetBackorderLimit 200",
            "CreateGroup 409 GROUP_TAKEN",
            "DeleteGroup 204",
            "DeleteGroup 409 GROUP_IN_USE",
            "MakeVariant 200",
            "MakeVariant 409 OPTIONS_TAKEN",
            "backordered true",
            "shipped 3",
            "shipped 4",
            "shipped 5");

    @Property(tries = 50, seed = "1", edgeCases = EdgeCasesMode.NONE)
    @StatisticsReport(onFailureOnly = true)
    void serviceMatchesTheReferenceModel(@ForAll("scenarios") List<Scenario> scenarios, @ForAll Random random) {
        var model = new ReferenceModel();
        var system = SystemUnderTest.open(shop, clock);

        scenarios.stream().flatMap(Scenario::streamActions).forEach(action -> applyToBoth(action, system, model));
        ShopStateSnapshot snapshot = readVerifiedSnapshot(system, model);

        List<OrderAction.Reverse> fullReversal = OrderInvariants.generateFullReversal(snapshot, random);
        for (OrderAction.Reverse action : fullReversal) {
            long refundedBefore = system.client()
                    .reloadOrder(system.getOrder(action.order()))
                    .required("refunded")
                    .asLong();
            JsonNode preview = system.postToOrder(action, action.getPath() + "?dryRun=true", action.createBody(system))
                    .expectStatus(200);
            assertThat(applyToBoth(action, system, model)
                            .expectStatus(201)
                            .required("refunded")
                            .asLong())
                    .as("refunded after %s", action)
                    .isEqualTo(refundedBefore + preview.required("refundAmount").asLong());
        }
        OrderInvariants.assertFullyRefunded(readVerifiedSnapshot(system, model), fullReversal, scenarios);
        eraseCustomerInBoth(system, model);

        for (ShopStateSnapshot.Order order : snapshot.orders()) {
            order.lines().stream()
                    .filter(line -> line.shipped() > 0)
                    .forEach(line -> Statistics.collect("shipped " + line.product()));
            Statistics.collect("backordered "
                    + (OrderInvariants.sumBackordered(ShopStateSnapshot.BACKORDERABLE, List.of(order)) > 0));
            Statistics.collect("payments " + order.payments().size());
            Statistics.collect("cancelled " + order.cancelReason());
            order.refunds().forEach(refund -> Statistics.collect("refund " + refund.reason()));
        }
        Statistics.coverage(coveredEvents ->
                REQUIRED_EVENTS.forEach(event -> coveredEvents.check(event).count(times -> times > 0)));
    }

    private static void eraseCustomerInBoth(SystemUnderTest system, ReferenceModel model) {
        ApiResponse response = system.getAdmin().post("/admin/customers/" + system.customer() + "/erase");
        assertThat(response.getOutcome()).isEqualTo(model.eraseCustomer());
        Statistics.collect("erase " + response.getOutcome());
        if (response.status() == 200) {
            readVerifiedSnapshot(
                    system.withCustomer(
                            response.parseJson().required("customerId").asString()),
                    model);
        }
    }

    private static ApiResponse applyToBoth(Action action, SystemUnderTest system, ReferenceModel model) {
        ApiResponse response = action.send(system);
        assertThat(response.getOutcome()).as("%s: %s", action, response).isEqualTo(action.predict(model));
        system.awaitBackorderFills();
        model.fillBackorders();
        Statistics.collect(action.getClass().getSimpleName() + " " + response.getOutcome());
        return response;
    }

    private static ShopStateSnapshot readVerifiedSnapshot(SystemUnderTest system, ReferenceModel model) {
        ShopStateSnapshot snapshot = system.readShopSnapshot();
        assertThat(snapshot).isEqualTo(model.createSnapshot());
        OrderInvariants.assertInvariants(snapshot);
        return snapshot;
    }
}
