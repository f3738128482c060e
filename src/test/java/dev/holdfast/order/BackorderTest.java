package dev.holdfast.order;

import static dev.holdfast.support.ShopApiFixture.createOrderBody;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.event.FeedReader;
import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class BackorderTest extends AbstractMultiLocationTest {
    private TestProduct item;

    @BeforeEach
    void createProductWithOneUnit() {
        item = shop.createProduct(Map.of("stock", 1, "backorderLimit", 5));
    }

    @Test
    void ordersTakeUpToTheLimitBeyondTheStock() {
        JsonNode order = shop.placeOrder(item.withQuantity(3));
        assertThat(getBackordered(order)).isEqualTo(2);
        assertThat(shop.describeProduct(item)).isEqualTo("BACKORDER 0");

        assertThat(shop.sendOrder(item.withQuantity(4))
                        .expectProblem(409, "OUT_OF_STOCK")
                        .requiredAt("/shortages/0/available")
                        .asLong())
                .isEqualTo(3);
        storefront
                .post("/orders", withField(createOrderBody(item.withQuantity(1)), "location", "main"))
                .expectProblem(409, "OUT_OF_STOCK");
        JsonNode last = shop.placeOrder(item.withQuantity(3));

        assertThat(shop.describeProduct(item)).isEqualTo("SOLD_OUT 0");
        assertThat(admin.listAll("/admin/backorders?productId={}&limit=1", item.id()))
                .map(backorder -> backorder.required("orderId").asString() + " " + backorder.required("quantity"))
                .containsExactly(getId(order) + " 2", getId(last) + " 3");
    }

    @Test
    void arrivingAndFreedUnitsGoToTheOldestOrders() {
        JsonNode holder = shop.placeOrder(item.withQuantity(1));
        JsonNode oldest = shop.placePaidOrder(item.withQuantity(2));
        JsonNode newest = shop.placeOrder(item.withQuantity(2));

        shop.cancelOrder(holder).expectStatus(200);
        shop.receiveStock(item, 2, EAST);
        shop.awaitBackordered(item, 1);

        assertThat(List.of(getBackordered(oldest), getBackordered(newest))).containsExactly(0L, 1L);
        assertThat(shop.reloadOrder(oldest).requiredAt("/items/0/allocations").findValuesAsString("location"))
                .containsExactly("main", EAST);
        shop.assertStock(item, 0, 1, 2);
    }

    @Test
    void backorderedUnitsDoNotShipAndAreRemovedFirst() {
        JsonNode order = shop.placePaidOrder(item.withQuantity(3));

        shop.postToOrder(order, "shipments", Map.of("items", List.of(item.withQuantity(2))))
                .expectProblem(409, "MORE_THAN_ORDERED");
        shop.postToOrder(order, "removals", Map.of("items", List.of(item.withQuantity(1)), "restock", true))
                .expectStatus(201);
        assertThat(getStatus(shop.shipOrder(order).expectStatus(200))).isEqualTo("PAID");
        assertThat(getBackordered(order)).isEqualTo(1);

        shop.receiveStock(item, 3, "main");
        shop.awaitBackordered(item, 0);
        assertThat(getStatus(shop.shipOrder(order).expectStatus(200))).isEqualTo("SHIPPED");
        shop.assertStock(item, 2, 0, 0);
    }

    @Test
    void aTimeoutLeavesTheQueue() {
        JsonNode order = shop.placeOrder(item.withQuantity(4));

        clock.advance(Duration.ofMinutes(16));
        shop.awaitTimeout(order);

        assertThat(shop.getStockFigure(item, "backordered")).isZero();
        assertThat(admin.listAll("/admin/backorders?productId={}", item.id())).isEmpty();
        shop.assertStock(item, 1, 0, 0);
    }

    @Test
    void unitsThatBackordersTakeRaiseNoBackInStockEvent() {
        JsonNode order = shop.placeOrder(item.withQuantity(3));
        FeedReader feed = FeedReader.openAtEnd(admin);

        shop.receiveStock(item, 2, "main");
        shop.awaitBackordered(item, 0);

        assertThat(feed.readEvents())
                .filteredOn(event -> event.at("/data/productId").asLong(0) == item.id()
                        || event.at("/data/orderId").asString("").equals(getId(order)))
                .map(event -> event.required("type").asString())
                .containsExactly("stock.changed", "order.updated");
    }

    @Test
    void aPreOrderIsExpectedWithTheEarliestOpenIncomingStock() {
        shop.placeOrder(item.withQuantity(1));
        for (String expectedAt : List.of("2040-03-01T00:00:00Z", "2040-02-01T00:00:00Z")) {
            admin.post(
                            "/admin/incoming-stock",
                            Map.of("sku", item.sku(), "quantity", 5, "location", "main", "expectedAt", expectedAt))
                    .expectStatus(201);
        }

        assertThat(anonymous
                        .get(item.getPath())
                        .expectStatus(200)
                        .required("expectedAt")
                        .asString())
                .isEqualTo("2040-02-01T00:00:00Z");
    }

    @Test
    void reconciliationRepairsTheBackorderedQuantity(@Autowired JdbcClient db) {
        shop.placeOrder(item.withQuantity(3));
        db.sql("update inventory set backordered = 0 where product_id = ?")
                .param(item.id())
                .update();

        JsonNode report =
                admin.post("/admin/reconciliations", Map.of("repair", true)).expectStatus(200);

        assertThat(report.required("drifts").findValuesAsString("field")).containsExactly("backordered");
        assertThat(shop.getStockFigure(item, "backordered")).isEqualTo(2);
    }

    private long getBackordered(JsonNode order) {
        return shop.reloadOrder(order).requiredAt("/items/0/backordered").asLong();
    }
}
