package dev.holdfast.product;

import static dev.holdfast.support.ConcurrentRunner.countOutcomes;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Concurrent shopper, payment provider and admin requests. */
class ConcurrentOrderTest extends AbstractIntegrationTest {
    @Test
    void theLastUnitIsSoldOnce() {
        TestProduct mug = shop.createProduct(1);

        List<ApiResponse> responses = ConcurrentRunner.runConcurrently(50, n -> shop.sendOrder(mug.withQuantity(1)));

        assertThat(countOutcomes(responses)).containsOnly(entry("201", 1L), entry("409 OUT_OF_STOCK", 49L));
        shop.assertStock(mug, 0, 1, 0);
    }

    @Test
    void aFewHundredShoppersAreNeitherBusyNorWronglyOutOfStock() {
        TestProduct mug = shop.createProduct(300);

        assertThat(countOutcomes(ConcurrentRunner.runConcurrently(300, n -> shop.sendOrder(mug.withQuantity(1)))))
                .containsOnly(entry("201", 300L));

        shop.assertStock(mug, 0, 300, 0);
    }

    @Test
    void twoOrdersForTheSamePairNeverGetHalfEach() {
        TestProduct a = shop.createProduct(5);
        TestProduct b = shop.createProduct(1);

        List<ApiResponse> responses =
                ConcurrentRunner.runConcurrently(2, n -> shop.sendOrder(a.withQuantity(1), b.withQuantity(1)));

        assertThat(countOutcomes(responses)).containsOnly(entry("201", 1L), entry("409 OUT_OF_STOCK", 1L));
        shop.assertStock(a, 4, 1, 0);
        shop.assertStock(b, 0, 1, 0);
    }

    @Test
    void ordersThatNameProductsInOppositeOrderAllFinish() {
        TestProduct a = shop.createProduct(100);
        TestProduct b = shop.createProduct(100);

        List<ApiResponse> responses = ConcurrentRunner.runConcurrently(60, n -> {
            JsonNode order = n % 2 == 0
                    ? shop.placeOrder(a.withQuantity(1), b.withQuantity(1))
                    : shop.placeOrder(b.withQuantity(1), a.withQuantity(1));
            return n % 3 == 0 ? shop.payOrder(order, createUniqueName("payment")) : shop.cancelOrder(order);
        });

        assertThat(countOutcomes(responses)).containsOnlyKeys("200");
        shop.assertStock(a, 80, 0, 20);
        shop.assertStock(b, 80, 0, 20);
    }

    @Test
    void aHundredOrderAndCancelCyclesLeaveNothingReserved() {
        TestProduct mug = shop.createProduct(100);

        assertThat(countOutcomes(ConcurrentRunner.runConcurrently(
                        100, n -> shop.cancelOrder(shop.placeOrder(mug.withQuantity(1))))))
                .containsOnlyKeys("200");

        shop.assertStock(mug, 100, 0, 0);
    }

    @Test
    void aRejectedOrderDoesNotAffectConcurrentOrders() {
        TestProduct mug = shop.createProduct(100);
        List<Map<String, Object>> lines = List.of(
                mug.withQuantity(1),
                mug.withQuantity(101),
                new TestProduct(0, createUniqueName("none")).withQuantity(1));

        assertThat(countOutcomes(ConcurrentRunner.runConcurrently(
                        60, n -> shop.sendOrder(mug.withQuantity(1), lines.get(n % 3)))))
                .containsOnly(entry("201", 20L), entry("409 OUT_OF_STOCK", 20L), entry("422 UNKNOWN_PRODUCT", 20L));

        shop.assertStock(mug, 60, 40, 0);
    }

    @Test
    void receiptsAndEditsDuringASaleLoseNothing() {
        TestProduct mug = shop.createProduct(30);

        List<ApiResponse> responses = ConcurrentRunner.runConcurrently(60, n -> switch (n % 6) {
            case 0 -> admin.patch(mug.getAdminPath(), Map.of("description", "Edit " + n));
            case 1, 2 -> admin.post("/admin/stock/receipts", mug.withQuantity(2));
            default -> shop.sendOrder(mug.withQuantity(1));
        });

        assertThat(countOutcomes(responses)).containsOnly(entry("200", 10L), entry("201", 50L));
        shop.assertStock(mug, 40, 30, 0);
    }

    @Test
    void concurrentCancelsRestockAndRefundAnOrderOnce() {
        TestProduct mug = shop.createProduct(2);
        JsonNode order = shop.placePaidOrder(mug.withQuantity(2));

        assertThat(countOutcomes(
                        ConcurrentRunner.runConcurrently(10, n -> shop.cancelOrder(order, Map.of("refund", true)))))
                .containsOnlyKeys("200");

        shop.assertStock(mug, 2, 0, 0);
        assertThat(shop.listRefunds(order)).hasSize(1);
    }

    @Test
    void anOrderIsEitherShippedOrCancelled() {
        TestProduct mug = shop.createProduct(10);
        List<JsonNode> orders = ConcurrentRunner.runConcurrently(10, n -> shop.placePaidOrder(mug.withQuantity(1)));

        List<ApiResponse> responses = ConcurrentRunner.runConcurrently(
                20,
                n -> n < 10
                        ? shop.shipOrder(orders.get(n))
                        : shop.cancelOrder(orders.get(n - 10), Map.of("refund", true)));

        assertThat(countOutcomes(responses)).containsOnly(entry("200", 10L), entry("409 WRONG_ORDER_STATE", 10L));
        long cancelled = countOutcomes(responses.subList(10, 20)).getOrDefault("200", 0L);
        shop.assertStock(mug, cancelled, 0, 0);
    }
}
