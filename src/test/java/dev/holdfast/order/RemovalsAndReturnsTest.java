package dev.holdfast.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.StockLevelSnapshot;
import dev.holdfast.support.TestProduct;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RemovalsAndReturnsTest extends AbstractMultiLocationTest {
    @Test
    void theLastShipmentMarksTheOrderShipped() {
        TestProduct item = createStockedProduct(2, 3);
        JsonNode order = shop.placePaidOrder(item.withQuantity(5));

        for (int repeat = 0; repeat < 2; repeat++) {
            assertThat(ShopApiFixture.getStatus(shipFromLocation(order, "east")))
                    .isEqualTo("PAID");
        }
        assertThat(shop.getLevels(item)).isEqualTo(new StockLevelSnapshot(0, 0, 2));
        shop.cancelOrder(order, Map.of("refund", true)).expectProblem(409, "WRONG_ORDER_STATE");
        assertNoDrift();

        assertThat(ShopApiFixture.getStatus(shipFromLocation(order, "main"))).isEqualTo("SHIPPED");
    }

    @Test
    void unitsRemovedBeforeACancelAreNotRestoredOrRefundedTwice() {
        TestProduct item = shop.createProduct(2);
        JsonNode order = shop.placePaidOrder(item.withQuantity(2));

        sendItemReversal(admin, order, "removals", item, 1, Map.of()).expectStatus(201);
        shop.cancelOrder(order, Map.of("refund", true)).expectStatus(200);

        shop.assertStock(item, 2, 0, 0);
        assertThat(shop.describeRefunds(order)).containsExactly("REMOVAL 1200", "CANCELLATION 1200");
    }

    @Test
    void aReturnThenACancelNeverExceedsTheInitialStock() {
        TestProduct item = createStockedProduct(2, 0);
        JsonNode order =
                shop.shipOrder(shop.placePaidOrder(item.withQuantity(2))).expectStatus(200);

        sendItemReversal(admin, order, "returns", item, 1, Map.of()).expectInvalid("location");
        sendItemReversal(admin, order, "returns", item, 1, Map.of("location", EAST))
                .expectStatus(201);
        shop.cancelOrder(order, Map.of("refund", true)).expectProblem(409, "WRONG_ORDER_STATE");

        assertThat(getLevelsAt(item, EAST)).isEqualTo(new StockLevelSnapshot(1, 0, 0));
        assertThat(admin.listAll("/admin/ledger?orderId={}", ShopApiFixture.getId(order)))
                .last()
                .satisfies(entry -> {
                    assertThat(entry.get("type").asString()).isEqualTo("RETURN");
                    assertThat(entry.get("actor").asString()).startsWith("admin:");
                });
        assertThat(shop.describeRefunds(order)).containsExactly("RETURN 1200");
    }

    @Test
    void concurrentReturnsAreLimitedToTheShippedQuantity() {
        TestProduct item = shop.createProduct(3);
        JsonNode order = shop.placePaidOrder(item.withQuantity(3));
        sendItemReversal(admin, order, "returns", item, 1, Map.of("location", "main"))
                .expectProblem(409, "MORE_THAN_ORDERED");
        shop.shipOrder(order).expectStatus(200);
        sendItemReversal(admin, order, "removals", item, 1, Map.of()).expectProblem(409, "MORE_THAN_ORDERED");

        var responses = ConcurrentRunner.runConcurrently(
                10, n -> sendItemReversal(admin, order, "returns", item, 1, Map.of("location", "main")));

        assertThat(ConcurrentRunner.countOutcomes(responses)).isEqualTo(Map.of("201", 3L, "409 MORE_THAN_ORDERED", 7L));
        shop.assertStock(item, 3, 0, 0);
    }

    @Test
    void oneKeyMakesOneRemoval() {
        TestProduct item = shop.createProduct(5);
        JsonNode order = shop.placePaidOrder(item.withQuantity(5));
        ApiClient keyed = admin.withIdempotencyKey(item.sku());

        var responses = ConcurrentRunner.runConcurrently(
                8,
                n -> sendItemReversal(keyed, order, "removals", item, 2, Map.of("restock", false))
                        .expectStatus(201));

        assertThat(responses)
                .allSatisfy(now ->
                        assertThat(now.requiredAt("/items/0/removed").asLong()).isEqualTo(2));
        assertThat(shop.getLevels(item)).isEqualTo(new StockLevelSnapshot(0, 0, 3));
        sendItemReversal(keyed, order, "removals", item, 1, Map.of()).expectProblem(422, "IDEMPOTENCY_KEY_REUSED");
    }

    @Test
    void refundsNeverAddUpToMoreThanThePayment() {
        TestProduct item = shop.createProduct(3);
        JsonNode order = shop.placeOrderWith(
                item.withQuantity(3), "charges", List.of(Map.of("label", "Voucher", "amount", -2_000)));
        shop.payOrder(order).expectStatus(200);

        sendItemReversal(admin, order, "removals", item, 1, Map.of("refundAmount", 1_601))
                .expectProblem(409, "MORE_THAN_ORDERED");
        sendItemReversal(admin, order, "removals", item, 1, Map.of("refundAmount", 1_200))
                .expectStatus(201);
        sendItemReversal(admin, order, "removals", item, 1, Map.of()).expectStatus(201);

        assertThat(shop.describeRefunds(order)).containsExactly("REMOVAL 1200", "REMOVAL 400");
    }

    @Test
    void removingTheLastUnitCancelsTheOrderAndRefundsItsCharges() {
        TestProduct item = shop.createProduct(1);
        JsonNode order =
                shop.placeOrderWith(item.withQuantity(1), "charges", List.of(Map.of("label", "Post", "amount", 300)));
        sendItemReversal(admin, order, "removals", item, 1, Map.of()).expectProblem(409, "WRONG_ORDER_STATE");
        shop.payOrder(order).expectStatus(200);

        assertThat(ShopApiFixture.getStatus(sendItemReversal(admin, order, "removals", item, 1, Map.of())
                        .expectStatus(201)))
                .isEqualTo("CANCELLED");

        assertThat(shop.describeRefunds(order)).containsExactly("REMOVAL 1500");
    }

    private JsonNode shipFromLocation(JsonNode order, String location) {
        return admin.post("/admin/orders/" + ShopApiFixture.getId(order) + "/ship", Map.of("location", location))
                .expectStatus(200);
    }

    private static ApiResponse sendItemReversal(
            ApiClient api, JsonNode order, String kind, TestProduct item, long units, Map<String, ?> more) {
        var body = new HashMap<String, Object>(Map.of("items", List.of(item.withQuantity(units)), "restock", true));
        body.putAll(more);
        return api.post("/admin/orders/" + ShopApiFixture.getId(order) + "/" + kind, body);
    }
}
