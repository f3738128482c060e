package dev.holdfast.order;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.event.FeedReader;
import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.StockLevelSnapshot;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ShipmentAndReallocationTest extends AbstractMultiLocationTest {
    @Test
    void twoOfThreeUnitsShipWithTracking() {
        TestProduct item = shop.createProduct(3);
        JsonNode order = shop.placePaidOrder(item.withQuantity(3));

        JsonNode partlyShipped = shop.postToOrder(
                        order,
                        "shipments",
                        Map.of("items", List.of(item.withQuantity(2)), "carrier", "Post", "trackingNumber", "T-1"))
                .expectStatus(201);

        assertThat(getStatus(partlyShipped)).isEqualTo("PAID");
        assertThat(partlyShipped).isEqualTo(shop.reloadOrder(order));
        JsonNode shipment = partlyShipped.requiredAt("/shipments/0");
        assertThat(Stream.of("/location", "/carrier", "/trackingNumber", "/items/0/sku", "/items/0/quantity")
                        .map(field -> shipment.requiredAt(field).asString()))
                .containsExactly("main", "Post", "T-1", item.sku(), "2");
        shop.assertStock(item, 0, 0, 1);

        shop.postToOrder(order, "shipments", Map.of("items", List.of(item.withQuantity(2))))
                .expectProblem(409, "MORE_THAN_ORDERED");
        JsonNode shipped = shop.postToOrder(order, "shipments", Map.of()).expectStatus(201);
        assertThat(getStatus(shipped)).isEqualTo("SHIPPED");
        assertThat(shipped.required("shipments").findValuesAsString("id"))
                .hasSize(2)
                .doesNotHaveDuplicates();
        shop.postToOrder(order, "shipments", Map.of()).expectProblem(409, "MORE_THAN_ORDERED");
    }

    @Test
    void aRemovalLowersTheUnshippedUnitsOfTheAllocation() {
        TestProduct item = shop.createProduct(2);
        JsonNode order = shop.placePaidOrder(item.withQuantity(2));

        shop.postToOrder(order, "removals", Map.of("items", List.of(item.withQuantity(1)), "restock", true))
                .expectStatus(201);

        assertThat(shop.reloadOrder(order)
                        .requiredAt("/items/0/allocations/0/unshipped")
                        .asLong())
                .isEqualTo(1);
    }

    @Test
    void thePickListHasThePaidOrdersWithUnshippedUnitsAtTheLocation() {
        TestProduct item = createStockedProduct(2, 3);
        shop.placeOrder(item.withQuantity(1));
        JsonNode split = shop.placePaidOrder(item.withQuantity(4));
        assertThat(listPickList(item, "main")).containsExactly(getId(split));

        shop.postToOrder(split, "shipments", Map.of("location", "main")).expectStatus(201);

        assertThat(listPickList(item, "main")).isEmpty();
        assertThat(listPickList(item, "east")).containsExactly(getId(split));
        admin.get("/admin/orders?location=nowhere").expectProblem(422, "UNKNOWN_LOCATION");
    }

    @Test
    void aShortPickIsReallocatedAndThenShips() {
        TestProduct item = createStockedProduct(2, 5);
        JsonNode order = shop.placePaidOrder(item.withQuantity(2));
        countStock(item, "main", 0).expectStatus(201);
        shop.shipOrder(order).expectProblem(409, "STOCK_PROMISED");

        reallocateToEast(order, item, 2).expectStatus(201);
        JsonNode shipped = shop.shipOrder(order).expectStatus(200);

        assertThat(shipped.required("shipments").findValuesAsString("location")).containsExactly(EAST);
        assertThat(getLevelsAt(item, "main")).isEqualTo(new StockLevelSnapshot(0, 0, 0));
        assertThat(getLevelsAt(item, EAST)).isEqualTo(new StockLevelSnapshot(3, 0, 0));
        assertThat(admin.get("/admin/stock/{}", item.id())
                        .expectStatus(200)
                        .required("shortfall")
                        .asLong())
                .isZero();
    }

    @Test
    void aRejectedReallocationChangesNothing() {
        TestProduct item = createStockedProduct(2, 1);
        JsonNode order = shop.placePaidOrder(item.withQuantity(2));

        reallocateToEast(order, item, 2).expectProblem(409, "OUT_OF_STOCK");
        reallocateToEast(order, item, 3).expectProblem(409, "MORE_THAN_ORDERED");

        assertThat(shop.reloadOrder(order)).isEqualTo(order);
        shop.assertStock(item, 1, 0, 2);
    }

    @Test
    void everyChangeHasAnEventAndATimelineEntry() {
        TestProduct item = createStockedProduct(4, 1);
        FeedReader feed = FeedReader.openAtEnd(admin);
        JsonNode order = shop.placeOrder(item.withQuantity(4));
        List<Object> oneUnit = List.of(item.withQuantity(1));
        List<Supplier<ApiResponse>> changes = List.of(
                () -> shop.changeHold(order, 600),
                () -> shop.payPart(order, createUniqueName("part"), 800),
                () -> shop.payPart(order, createUniqueName("rest"), 4_000),
                () -> admin.patch("/admin/orders/" + getId(order), Map.of("metadata", Map.of("gift", "yes"))),
                () -> reallocateToEast(order, item, 1),
                () -> shop.postToOrder(order, "ship", Map.of("location", EAST)),
                () -> shop.postToOrder(order, "removals", Map.of("items", oneUnit, "restock", true, "refundAmount", 0)),
                () -> shop.postToOrder(
                        order,
                        "exchanges",
                        Map.of(
                                "items",
                                List.of(withField(item.withQuantity(1), "replacementSku", item.sku())),
                                "restock",
                                false)),
                () -> shop.postToOrder(order, "refunds", Map.of("amount", 1, "reason", "GOODWILL")),
                () -> admin.post(
                        "/admin/refunds/" + getId(shop.listRefunds(order).getFirst()) + "/done"));

        for (Supplier<ApiResponse> change : changes) {
            clock.advance(Duration.ofSeconds(1));
            assertThat(change.get().status()).isBetween(200, 201);
        }

        assertThat(feed.readEventsAbout(order))
                .map(event -> (event.required("type").asString() + " "
                                + event.at("/data/change").asString(""))
                        .strip())
                .containsExactly(
                        "order.placed",
                        "order.updated HOLD_CHANGED",
                        "order.updated PAYMENT_RECEIVED",
                        "order.paid",
                        "order.updated DETAILS_CHANGED",
                        "order.updated REALLOCATED",
                        "shipment.created",
                        "order.updated UNITS_REMOVED",
                        "order.updated UNITS_EXCHANGED",
                        "refund.due",
                        "refund.updated");
        assertThat(admin.get("/admin/orders/{}/timeline", getId(order))
                        .expectStatus(200)
                        .required("items"))
                .map(entry -> entry.required("action").asString() + " "
                        + entry.required("actor").asString().split(":", -1)[0])
                .containsExactly(
                        "PLACED storefront",
                        "HOLD_CHANGED storefront",
                        "PAYMENT_RECEIVED storefront",
                        "PAYMENT_RECEIVED storefront",
                        "DETAILS_CHANGED admin",
                        "REALLOCATED admin",
                        "SHIPPED admin",
                        "UNITS_REMOVED admin",
                        "UNITS_EXCHANGED admin",
                        "REFUND_CREATED admin",
                        "REFUND_DONE admin");
    }

    private ApiResponse reallocateToEast(JsonNode order, TestProduct item, long quantity) {
        return shop.postToOrder(
                order,
                "reallocations",
                Map.of("items", List.of(item.withQuantity(quantity)), "from", "main", "to", "east"));
    }

    private List<String> listPickList(TestProduct item, String location) {
        return admin.listAll("/admin/orders?location={}&productId={}", location, item.id()).stream()
                .map(ShopApiFixture::getId)
                .toList();
    }
}
