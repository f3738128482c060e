package dev.holdfast.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Assertions on a sale that several instances serve. */
final class SaleAssertions {
    private static final int CLIENT_COUNT = 24;

    private SaleAssertions() {}

    /** Repeats a request while it gets 503, as a client must. */
    static ApiResponse sendWithRetry(Supplier<ApiResponse> request) {
        return await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofMinutes(1))
                .until(request::get, response -> response.status() != 503);
    }

    /**
     * Sends twice as many orders as there are units, and reads each accepted order on the next instance at once.
     *
     * @param onAccepted receives the number of orders accepted so far
     */
    static TestProduct assertExactSale(
            List<ApplicationProcess> instances, int ordersPerClient, IntConsumer onAccepted) {
        int unitCount = CLIENT_COUNT * ordersPerClient / 2;
        TestProduct item = instances.getFirst().createShopFixture().createProduct(unitCount);
        Set<String> acceptedIds = ConcurrentHashMap.newKeySet();
        var acceptedCount = new AtomicInteger();
        ConcurrentRunner.runConcurrently(CLIENT_COUNT, client -> {
            ApiClient writer = instances.get(client % instances.size()).createStorefrontClient();
            ApiClient reader = instances.get((client + 1) % instances.size()).createStorefrontClient();
            for (int index = 0; index < ordersPerClient; index++) {
                var body = ShopApiFixture.createOrderBody(item.withQuantity(1));
                ApiResponse response =
                        sendWithRetry(() -> writer.withIdempotencyKey("sale").post("/orders", body));
                assertThat(response.getOutcome()).isIn("201", "409 OUT_OF_STOCK");
                if (response.status() == 201) {
                    String id = ShopApiFixture.getId(response.parseJson());
                    sendWithRetry(() -> reader.get("/orders/{}", id)).expectStatus(200);
                    acceptedIds.add(id);
                    onAccepted.accept(acceptedCount.incrementAndGet());
                }
            }
            return client;
        });
        ShopApiFixture shop = instances.getLast().createShopFixture();
        assertThat(acceptedIds).hasSize(unitCount);
        assertThat(shop.admin().listAll("/admin/orders?productId={}&limit=500", item.id()))
                .extracting(ShopApiFixture::getId)
                .containsExactlyInAnyOrderElementsOf(acceptedIds);
        shop.assertStock(item, 0, unitCount, 0);
        return item;
    }
}
