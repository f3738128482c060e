package dev.holdfast.order;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OrderCancellationAndShipmentTest extends AbstractIntegrationTest {
    private TestProduct mug;

    @BeforeEach
    void stockFiveMugs() {
        mug = shop.createProduct(5);
    }

    @Test
    void cancellingAnUnpaidOrderReleasesItsHoldOnce() {
        JsonNode order = shop.placeOrder(mug.withQuantity(2));

        JsonNode cancelled = shop.cancelOrder(order).expectStatus(200);

        assertThat(getStatus(cancelled)).isEqualTo("CANCELLED");
        assertThat(cancelled.get("cancelReason").asString()).isEqualTo("REQUESTED");
        assertThat(shop.cancelOrder(order).expectStatus(200)).isEqualTo(cancelled);
        shop.assertStock(mug, 5, 0, 0);
        assertThat(shop.listLedger(mug)).containsExactly("RECEIPT 5");
    }

    @Test
    void anUnpaidOrderIsNeverRefunded() {
        JsonNode order = shop.placeOrder(mug.withQuantity(2));

        shop.cancelOrder(order, Map.of("refund", true)).expectStatus(200);

        assertThat(shop.listRefunds(order)).isEmpty();
        shop.assertStock(mug, 5, 0, 0);
    }

    @Test
    void checkoutCleanupNeverCancelsAPaidOrder() {
        JsonNode order = shop.placePaidOrder(mug.withQuantity(2));

        shop.cancelOrder(order).expectProblem(409, "WRONG_ORDER_STATE");

        shop.assertStock(mug, 3, 0, 2);
    }

    @Test
    void cancellingAPaidOrderRestocksItAndCreatesARefund() {
        JsonNode order =
                shop.placeOrderWith(mug.withQuantity(2), "charges", List.of(Map.of("label", "Coupon", "amount", -400)));
        String reference = createUniqueName("payment");
        shop.payOrder(order, reference).expectStatus(200);

        shop.cancelOrder(order, Map.of("refund", true)).expectStatus(200);
        shop.cancelOrder(order, Map.of("refund", true)).expectStatus(200);

        assertThat(shop.listRefunds(order)).singleElement().satisfies(refund -> {
            assertThat(getStatus(refund)).isEqualTo("DUE");
            assertThat(refund.get("amount").asLong()).isEqualTo(2_000);
            assertThat(refund.get("paymentReference").asString()).isEqualTo(reference);
        });
        shop.assertStock(mug, 5, 0, 0);
        assertThat(shop.listLedger(mug)).containsExactly("RECEIPT 5", "SALE -2", "CANCELLATION 2");
    }

    @Test
    void aFreeOrderLeavesNothingToRefund() {
        JsonNode order = shop.placePaidOrder(
                shop.createProduct(Map.of("price", 0, "stock", 1)).withQuantity(1));

        assertThat(getStatus(shop.cancelOrder(order, Map.of("refund", true)).expectStatus(200)))
                .isEqualTo("CANCELLED");

        assertThat(shop.listRefunds(order)).isEmpty();
    }

    @Test
    void chargebackCreatesNoRefund() {
        JsonNode order = shop.placePaidOrder(mug.withQuantity(2));

        shop.cancelOrder(order, Map.of("refund", false)).expectStatus(200);

        assertThat(shop.listRefunds(order)).isEmpty();
        shop.assertStock(mug, 5, 0, 0);
    }

    @Test
    void unitsThatAreNotRestockedAreWrittenOff() {
        JsonNode order = shop.placePaidOrder(mug.withQuantity(2));

        shop.cancelOrder(order, Map.of("refund", true, "restock", false)).expectStatus(200);

        shop.assertStock(mug, 3, 0, 0);
    }

    @Test
    void shippingDecrementsOnHandOnce() {
        JsonNode order = shop.placePaidOrder(mug.withQuantity(2));
        shop.placePaidOrder(mug.withQuantity(2));

        JsonNode shipped = shop.shipOrder(order).expectStatus(200);

        assertThat(getStatus(shipped)).isEqualTo("SHIPPED");
        assertThat(shop.shipOrder(order).expectStatus(200)).isEqualTo(shipped);
        shop.assertStock(mug, 1, 0, 2);
        assertThat(shop.listLedger(mug)).containsExactly("RECEIPT 5", "SALE -2", "SALE -2");
    }

    @Test
    void onlyAPaidOrderShips() {
        JsonNode order = shop.placeOrder(mug.withQuantity(2));

        shop.shipOrder(order).expectProblem(409, "WRONG_ORDER_STATE");
        shop.cancelOrder(order).expectStatus(200);
        shop.shipOrder(order).expectProblem(409, "WRONG_ORDER_STATE");

        shop.assertStock(mug, 5, 0, 0);
    }

    @Test
    void aShippedOrderCannotBeCancelled() {
        JsonNode order = shop.placePaidOrder(mug.withQuantity(2));
        shop.shipOrder(order).expectStatus(200);

        shop.cancelOrder(order, Map.of("refund", true)).expectProblem(409, "WRONG_ORDER_STATE");

        assertThat(shop.listRefunds(order)).isEmpty();
        shop.assertStock(mug, 3, 0, 0);
    }
}
