package dev.holdfast.event;

import static dev.holdfast.event.FeedReader.getTypes;
import static dev.holdfast.support.ShopApiFixture.createOrderBody;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class EventTypesTest extends AbstractIntegrationTest {
    @Autowired
    private JdbcClient db;

    private FeedReader feed;

    @BeforeEach
    void createFeedReader() {
        feed = FeedReader.openAtEnd(admin);
    }

    @Test
    void anOrderPublishesAnEventForEachTransition() {
        JsonNode order = shop.placeOrderWith(shop.createProduct(5).withQuantity(2), "reference", "WEB-1");
        shop.payOrder(order).expectStatus(200);
        shop.shipOrder(order).expectStatus(200);

        List<JsonNode> events = feed.readEventsAbout(order);

        assertThat(getTypes(events)).containsExactly("order.placed", "order.paid", "shipment.created", "order.shipped");
        events = events.stream()
                .filter(event -> event.get("type").asString().startsWith("order."))
                .toList();
        assertThat(getFieldValues(events, "status")).containsExactly("PENDING_PAYMENT", "PAID", "SHIPPED");
        assertThat(getFieldValues(events, "total")).containsOnly("2400");
        assertThat(getFieldValues(events, "reference")).containsOnly("WEB-1");
        assertThat(getFieldValues(events, "customerId"))
                .containsOnly(order.get("customerId").asString());
        assertThat(events.get(0).propertyNames()).containsExactly("id", "type", "at", "data");
    }

    @Test
    void cancellingAPaidOrderPublishesARefundEvent() {
        JsonNode order = shop.placePaidOrder(shop.createProduct(5).withQuantity(1));
        feed.readEvents();
        shop.cancelOrder(order, Map.of("refund", true)).expectStatus(200);

        List<JsonNode> events = feed.readEventsAbout(order);

        assertThat(getTypes(events)).containsExactlyInAnyOrder("order.cancelled", "refund.due");
        assertThat(events)
                .map(event -> event.get("data"))
                .contains(shop.listRefunds(order).get(0));
    }

    @Test
    void aTimeoutIsACancellationAndALatePaymentARefund() {
        JsonNode order = shop.placeOrder(shop.createProduct(5).withQuantity(1));
        clock.advance(Duration.ofMinutes(16));
        shop.awaitTimeout(order);
        shop.payOrder(order, "late").expectProblem(409, "PAYMENT_NOT_APPLIED");

        List<JsonNode> events = feed.readEventsAbout(order);

        assertThat(getTypes(events)).containsExactly("order.placed", "order.cancelled", "refund.due");
        assertThat(events.get(1).at("/data/cancelReason").asString()).isEqualTo("PAYMENT_TIMEOUT");
    }

    @Test
    void lowStockSellOutAndRestockPublishEvents() {
        TestProduct mug = shop.createProduct(Map.of("stock", 5, "lowStockAt", 2));
        feed.readEvents();
        shop.placeOrder(mug.withQuantity(1));
        shop.placeOrder(mug.withQuantity(2));
        shop.placeOrder(mug.withQuantity(1));
        shop.cancelOrder(shop.placeOrder(mug.withQuantity(1))).expectStatus(200);

        List<JsonNode> events = feed.readEventsAbout(mug);

        assertThat(getTypes(events)).containsExactly("stock.low", "stock.sold_out", "stock.back");
        assertThat(getFieldValues(events, "stock")).containsExactly("2", "0", "1");
    }

    @Test
    void productChangesAndMovementsPublishEvents() {
        TestProduct mug = shop.createProduct(5);
        admin.post("/admin/stock/adjustments", withField(mug.withQuantity(-2), "note", "Broken"))
                .expectStatus(201);
        admin.patch(mug.getAdminPath(), Map.of("price", 1)).expectStatus(200);
        admin.delete(mug.getAdminPath()).expectStatus(204);

        List<JsonNode> events = feed.readEventsAbout(mug);

        assertThat(getTypes(events))
                .containsExactly(
                        "product.changed", "stock.changed", "stock.changed", "product.changed", "product.changed");
        assertThat(getFieldValues(events, "quantity")).containsExactly("", "5", "-2", "", "");
        assertThat(getFieldValues(events, "stock")).containsExactly("", "5", "3", "", "");
        assertThat(getFieldValues(events, "discontinued")).containsExactly("false", "", "", "false", "true");
    }

    @Test
    void reconciliationPublishesADriftEvent() {
        TestProduct mug = shop.createProduct(5);
        feed.readEvents();
        db.sql("update inventory set available = 4 where product_id = ?")
                .param(mug.id())
                .update();
        admin.post("/admin/reconciliations", Map.of("repair", true)).expectStatus(200);

        List<JsonNode> events = feed.readEventsAbout(mug);

        assertThat(getTypes(events)).containsExactly("stock.drift");
        assertThat(getFieldValues(events, "expected")).containsExactly("5");
        assertThat(getFieldValues(events, "actual")).containsExactly("4");
    }

    @Test
    void aRejectedRequestPublishesNoEvent() {
        TestProduct mug = shop.createProduct(1);
        TestProduct cup = shop.createProduct(1);
        var tooMany = createOrderBody(mug.withQuantity(1), cup.withQuantity(2));
        feed.readEvents();

        storefront.post("/orders", tooMany).expectProblem(409, "OUT_OF_STOCK");
        admin.post("/admin/stock/adjustments", withField(mug.withQuantity(-2), "note", "Lost"))
                .expectProblem(409, "STOCK_PROMISED");
        admin.patch(mug.getAdminPath(), Map.of("sku", cup.sku())).expectProblem(409, "SKU_TAKEN");

        assertThat(feed.readEvents())
                .map(JsonNode::toString)
                .noneMatch(event -> Stream.of(mug.sku(), cup.sku(), (String) tooMany.get("customerId"))
                        .anyMatch(event::contains));
    }

    @Test
    void aRepeatedRequestPublishesNoNewEvent() {
        var body = createOrderBody(shop.createProduct(5).withQuantity(1));
        JsonNode order =
                storefront.withIdempotencyKey("once").post("/orders", body).expectStatus(201);
        storefront.withIdempotencyKey("once").post("/orders", body).expectStatus(201);
        shop.payOrder(order).expectStatus(200);
        shop.payOrder(order).expectStatus(200);

        assertThat(getTypes(feed.readEventsAbout(order))).containsExactly("order.placed", "order.paid");
    }

    private static List<String> getFieldValues(List<JsonNode> events, String field) {
        return events.stream()
                .map(event -> event.get("data").path(field).asString(""))
                .toList();
    }
}
