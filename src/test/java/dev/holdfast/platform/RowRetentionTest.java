package dev.holdfast.platform;

import static dev.holdfast.support.ShopApiFixture.createOrderBody;
import static dev.holdfast.support.ShopApiFixture.getId;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.config.ScheduledTaskHolder;
import org.springframework.test.context.TestPropertySource;
import tools.jackson.databind.JsonNode;

/** Uses a separate schema, because the clock advances by months. */
@TestPropertySource(properties = "spring.application.name=holdfast-retention")
class RowRetentionTest extends AbstractIntegrationTest {
    @Autowired
    private JdbcClient db;

    @Autowired
    private ScheduledTaskHolder scheduler;

    @Test
    void keysReplayForNinetyDaysAndAreThenPruned() {
        TestProduct item = shop.createProduct(0);
        Runnable sendRequests = () -> {
            admin.withIdempotencyKey("import")
                    .withHeader("Content-Type", "text/csv")
                    .post("/admin/imports/stock", "sku,on_hand\n" + item.sku() + ",7\n")
                    .expectStatus(200);
            admin.withIdempotencyKey("receipt")
                    .post("/admin/stock/receipts", item.withQuantity(5))
                    .expectStatus(201);
        };
        sendRequests.run();

        pruneAfter(Duration.ofDays(89));
        sendRequests.run();
        shop.assertStock(item, 12, 0, 0);

        pruneAfter(Duration.ofDays(2));
        assertThat(countRows("idempotency_keys") + countRows("imports")).isZero();
    }

    @Test
    void cartIsPrunedAfter180DaysWithoutAnEdit() {
        TestProduct item = shop.createProduct(5);
        storefront
                .put("/carts/abandoned/items/" + item.id(), Map.of("quantity", 1))
                .expectStatus(200);
        storefront
                .put("/carts/active/items/" + item.id(), Map.of("quantity", 1))
                .expectStatus(200);
        pruneAfter(Duration.ofDays(179));
        assertThat(countRows("carts")).isEqualTo(2);
        storefront
                .put("/carts/active/items/" + item.id(), Map.of("quantity", 2))
                .expectStatus(200);

        pruneAfter(Duration.ofDays(2));

        assertThat(countRows("carts")).isOne();
        assertThat(storefront.get("/carts/active").expectStatus(200).required("items"))
                .hasSize(1);
    }

    @Test
    void purchaseLimitAndOrderKeyOutliveTheirCustomerRow() {
        TestProduct item = shop.createProduct(Map.of("stock", 5, "limitPerCustomer", 1));
        var body = createOrderBody(item.withQuantity(1));
        JsonNode order =
                storefront.withIdempotencyKey("first").post("/orders", body).expectStatus(201);
        shop.payOrder(order).expectStatus(200);
        assertThat(countRows("customers")).isOne();

        pruneAfter(Duration.ofDays(400));

        assertThat(countRows("customers")).isZero();
        storefront.post("/orders", body).expectProblem(409, "PURCHASE_LIMIT");
        assertThat(getId(storefront
                        .withIdempotencyKey("first")
                        .post("/orders", body)
                        .expectStatus(201)))
                .isEqualTo(getId(order));
    }

    private void pruneAfter(Duration duration) {
        clock.advance(duration);
        scheduler.getScheduledTasks().stream()
                .map(scheduled -> scheduled.getTask().getRunnable())
                .filter(task -> task.toString().contains(".prune"))
                .forEach(Runnable::run);
    }

    private long countRows(String table) {
        return db.sql("select count(*) from " + table).query(Long.class).single();
    }
}
