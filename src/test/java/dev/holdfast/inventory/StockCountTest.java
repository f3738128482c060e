package dev.holdfast.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StockCountTest extends AbstractMultiLocationTest {
    @Test
    void aCountDuringASaleNeverUndoesThatSale() {
        TestProduct item = shop.createProduct(100);

        ConcurrentRunner.runConcurrently(
                60,
                n -> n % 6 == 0
                        ? countStock(item, "main", 90).expectStatus(201)
                        : shop.placePaidOrder(item.withQuantity(1)));

        shop.assertStock(item, 40, 0, 50);
    }

    @Test
    void aCountThatBeganBeforeAShipmentIsRejected() {
        TestProduct item = shop.createProduct(10);
        shop.shipOrder(shop.placePaidOrder(item.withQuantity(2))).expectStatus(200);

        admin.post(
                        "/admin/stock/counts",
                        Map.of("sku", item.sku(), "location", "main", "onHand", 9, "expectedOnHand", 10))
                .expectProblem(409, "STOCK_CHANGED");

        shop.assertStock(item, 8, 0, 0);
    }

    @Test
    void aLowCountNamesTheNewestOrdersThatCoverTheShortfall() {
        TestProduct item = shop.createProduct(10);
        shop.placePaidOrder(item.withQuantity(3));
        JsonNode second = shop.placePaidOrder(item.withQuantity(2));
        JsonNode third = shop.placeOrder(item.withQuantity(2));

        JsonNode counted = countStock(item, "main", 4).expectStatus(201);

        assertThat(counted.get("shortfall").asLong()).isEqualTo(3);
        assertThat(counted.get("onHand").asLong()).isEqualTo(4);
        assertThat(counted.get("ordersAtRisk"))
                .extracting(ShopApiFixture::getId)
                .containsExactly(ShopApiFixture.getId(third), ShopApiFixture.getId(second));
    }

    @Test
    void releasedUnitsReduceTheShortfallBeforeAnyIsSold() {
        TestProduct item = shop.createProduct(3);
        shop.placeOrder(item.withQuantity(2));
        JsonNode last = shop.placeOrder(item.withQuantity(1));
        countStock(item, "main", 1).expectStatus(201);

        shop.cancelOrder(last).expectStatus(200);
        shop.sendOrder(item.withQuantity(1)).expectProblem(409, "OUT_OF_STOCK");
        admin.post("/admin/stock/receipts", ShopApiFixture.withField(item.withQuantity(2), "location", "main"))
                .expectStatus(201);

        shop.assertStock(item, 1, 2, 0);
    }

    @Test
    void missingUnitsCannotShipAndAreWrittenOffOnlyOnce() {
        TestProduct item = shop.createProduct(2);
        JsonNode order = shop.placePaidOrder(item.withQuantity(2));
        countStock(item, "main", 0).expectStatus(201);

        shop.shipOrder(order).expectProblem(409, "STOCK_PROMISED");
        shop.cancelOrder(order, Map.of("refund", true, "restock", false)).expectStatus(200);

        shop.assertStock(item, 0, 0, 0);
        assertThat(admin.get("/admin/stock/{}", item.id())
                        .expectStatus(200)
                        .get("shortfall")
                        .asLong())
                .isZero();
    }
}
