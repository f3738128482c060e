package dev.holdfast.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.event.FeedReader;
import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.StockLevelSnapshot;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class LocationsTest extends AbstractMultiLocationTest {
    @Test
    void aCodeMatchesWhateverItsCaseAndIsShownAsFirstTyped() {
        assertThat(admin.get("/admin/locations/{}", " eAST")
                        .expectStatus(200)
                        .get("code")
                        .asString())
                .isEqualTo(EAST);
        assertThat(admin.listAll("/admin/locations?limit=1"))
                .extracting(at -> at.get("code").asString())
                .containsSubsequence("main", EAST);

        admin.post("/admin/locations", Map.of("code", "EAST ", "name", "x", "priority", 1, "active", true))
                .expectProblem(409, "LOCATION_TAKEN");
        admin.put("/admin/locations/east", Map.of("code", "west", "name", "x", "priority", 1, "active", true))
                .expectInvalid("code");
    }

    @Test
    void aMovementRequiresALocationWhenSeveralExist() {
        TestProduct item = shop.createProduct(1);

        admin.post("/admin/stock/receipts", item.withQuantity(1)).expectInvalid("location");
        admin.post("/admin/stock/receipts", ShopApiFixture.withField(item.withQuantity(1), "location", "moon"))
                .expectProblem(422, "UNKNOWN_LOCATION");
    }

    @Test
    void aSingleLocationIsPreferredToASplit() {
        TestProduct highStockProduct = createStockedProduct(10, 10);
        TestProduct lowStockProduct = createStockedProduct(1, 10);

        assertThat(getAllocations(shop.placeOrder(highStockProduct.withQuantity(2), lowStockProduct.withQuantity(2))))
                .containsExactly("East 2", "East 2");
        assertThat(getAllocations(shop.placeOrder(highStockProduct.withQuantity(2), lowStockProduct.withQuantity(1))))
                .containsExactly("main 2", "main 1");
    }

    @Test
    void aSplitOrderRestoresUnitsToTheirSourceLocations() {
        TestProduct item = createStockedProduct(10, 15);

        JsonNode order = shop.placeOrder(item.withQuantity(18));
        assertThat(getAllocations(order)).containsExactly("main 10", "East 8");

        shop.cancelOrder(order).expectStatus(200);
        assertThat(getLevelsAt(item, "main")).isEqualTo(new StockLevelSnapshot(10, 0, 0));
        assertThat(getLevelsAt(item, EAST)).isEqualTo(new StockLevelSnapshot(15, 0, 0));
    }

    @Test
    void anOrderThatNamesALocationTakesFromThatOneOnly() {
        TestProduct item = createStockedProduct(10, 2);

        assertThat(getAllocations(shop.placeOrderWith(item.withQuantity(2), "location", "east")))
                .containsExactly("East 2");
        storefront
                .post(
                        "/orders",
                        ShopApiFixture.withField(
                                ShopApiFixture.createOrderBody(item.withQuantity(1)), "location", EAST))
                .expectProblem(409, "OUT_OF_STOCK");
    }

    @Test
    void anInactiveLocationSellsNothingNewWhileItsOrdersFinish() {
        TestProduct item = createStockedProduct(0, 5);
        JsonNode order = shop.placeOrder(item.withQuantity(2));

        admin.put("/admin/locations/east", Map.of("name", "East", "priority", 5, "active", false))
                .expectStatus(200);

        assertThat(ShopApiFixture.getStatus(anonymous.get(item.getPath()).expectStatus(200)))
                .isEqualTo("SOLD_OUT");
        shop.sendOrder(item.withQuantity(1)).expectProblem(409, "OUT_OF_STOCK");
        shop.shipOrder(shop.payOrder(order).expectStatus(200)).expectStatus(200);
        assertThat(getLevelsAt(item, EAST)).isEqualTo(new StockLevelSnapshot(3, 0, 0));
    }

    @Test
    void deactivatingAndReactivatingALocationPublishesEvents() {
        FeedReader feed = FeedReader.openAtEnd(admin);

        admin.put("/admin/locations/east", Map.of("name", "East", "priority", 5, "active", false))
                .expectStatus(200);
        createEastLocation();

        List<JsonNode> events = feed.filterEvents("code", EAST);
        assertThat(FeedReader.getTypes(events)).containsOnly("location.changed");
        assertThat(events)
                .map(event -> event.requiredAt("/data/active").asBoolean())
                .containsExactly(false, true);
    }

    @Test
    void stockAddsUpExactlyPastThirtyTwoBits() {
        TestProduct item = createStockedProduct(Integer.MAX_VALUE, Integer.MAX_VALUE);

        assertThat(anonymous.get(item.getPath()).expectStatus(200).get("stock").asLong())
                .isEqualTo(4_294_967_294L);
    }

    @Test
    void aTransferMovesOnlyAvailableUnitsAndOnlyOnce() {
        TestProduct item = createStockedProduct(5, 0);
        shop.placeOrder(item.withQuantity(2));

        transferStock(admin, item, 4, "main", EAST).expectProblem(409, "STOCK_PROMISED");
        transferStock(admin, item, 1, "main", "MAIN").expectInvalid("to");
        ConcurrentRunner.runConcurrently(
                5,
                n -> transferStock(admin.withIdempotencyKey(item.sku()), item, 3, "main", EAST)
                        .expectStatus(201));

        assertThat(getLevelsAt(item, EAST)).isEqualTo(new StockLevelSnapshot(3, 0, 0));
        assertThat(shop.listLedger(item)).containsExactly("RECEIPT 5", "ADJUSTMENT 0", "TRANSFER -3", "TRANSFER 3");
    }

    @Test
    void transfersBothWaysDuringASaleLoseNoUnit() {
        TestProduct item = createStockedProduct(100, 100);

        ConcurrentRunner.runConcurrently(60, n -> switch (n % 3) {
            case 0 -> shop.placeOrder(item.withQuantity(1));
            case 1 -> transferStock(admin, item, 2, "main", EAST).expectStatus(201);
            default -> transferStock(admin, item, 2, EAST, "main").expectStatus(201);
        });

        shop.assertStock(item, 180, 20, 0);
    }

    private static ApiResponse transferStock(ApiClient api, TestProduct item, long units, String from, String to) {
        return api.post("/admin/stock/transfers", Map.of("sku", item.sku(), "quantity", units, "from", from, "to", to));
    }

    private static List<String> getAllocations(JsonNode order) {
        return order.required("items")
                .valueStream()
                .flatMap(item -> item.required("allocations").valueStream())
                .map(at -> at.required("location").asString() + " " + at.required("quantity"))
                .toList();
    }
}
