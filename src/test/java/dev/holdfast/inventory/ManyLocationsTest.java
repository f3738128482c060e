package dev.holdfast.inventory;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.event.FeedReader;
import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.StockLevelSnapshot;
import dev.holdfast.support.TestProduct;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.transaction.support.TransactionTemplate;

/** Sales that load their stock rows lazily. Each order has enough products and locations for that. */
class ManyLocationsTest extends AbstractMultiLocationTest {
    private static final int PRODUCT_COUNT = 40;
    private static final List<String> STORES =
            IntStream.range(0, 8).mapToObj(n -> "store-" + n).toList();

    private List<TestProduct> items;

    @BeforeEach
    void stockEveryStore() {
        STORES.forEach(code -> admin.withIdempotencyKey(code)
                .post(
                        "/admin/locations",
                        Map.of("code", code, "name", code, "priority", 900 + STORES.indexOf(code), "active", true))
                .expectStatus(201));
        items = ConcurrentRunner.runConcurrently(PRODUCT_COUNT, _ -> shop.createProduct(1));
        admin.withHeader("Content-Type", "text/csv")
                .post(
                        "/admin/imports/stock",
                        items.stream()
                                .flatMap(item -> STORES.stream().map(code -> item.sku() + "," + code + ",1\n"))
                                .collect(joining("", "sku,location,on_hand\n", "")))
                .expectStatus(200);
    }

    @Test
    void onlyTheRowsThatAreUsedAreLoaded(
            @Autowired InventoryRepository inventory, @Autowired TransactionTemplate transaction) {
        Set<Long> ids = items.stream().map(TestProduct::id).collect(toSet());
        transaction.executeWithoutResult(_ -> inventory.loadUnitOfWork(ids, false));

        transaction.executeWithoutResult(_ -> {
            InventoryUnitOfWork stock = inventory.loadUnitOfWorkForSale(ids);
            assertThat(stock.getKeys()).hasSize(PRODUCT_COUNT);
            assertThat(stock.getSellableQuantity(items.getFirst().id(), STORES.getLast(), false))
                    .isEqualTo(1);
            assertThat(stock.getKeys()).hasSize(2 * PRODUCT_COUNT);
        });
    }

    @Test
    void everyUnitSellsOnceAndSoldOutComesWithTheLast() {
        FeedReader feed = FeedReader.openAtEnd(admin);
        Object[] lines = items.stream().map(item -> item.withQuantity(1)).toArray();

        List<ApiResponse> responses =
                new ArrayList<>(List.of(shop.sendOrder(lines), shop.sendOrder(lines), shop.sendOrder(lines)));
        responses.addAll(ConcurrentRunner.runConcurrently(8, _ -> shop.sendOrder(lines)));
        assertThat(ConcurrentRunner.countOutcomes(responses)).isEqualTo(Map.of("201", 9L, "409 OUT_OF_STOCK", 2L));
        shop.payOrder(responses.get(1).parseJson()).expectStatus(200);
        shop.cancelOrder(responses.get(2).parseJson()).expectStatus(200);

        assertThat(FeedReader.getTypes(feed.readEventsAbout(items.getLast())))
                .containsExactly("stock.sold_out", "stock.back");
        assertThat(getLevelsAt(items.getLast(), "store-0")).isEqualTo(new StockLevelSnapshot(0, 0, 1));
        shop.assertStock(items.getLast(), 1, 7, 1);
    }
}
