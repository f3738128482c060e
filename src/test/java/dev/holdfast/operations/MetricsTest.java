package dev.holdfast.operations;

import static dev.holdfast.support.ShopApiFixture.getId;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.PrometheusSnapshot;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import tools.jackson.databind.JsonNode;

class MetricsTest extends AbstractIntegrationTest {
    @Test
    void ordersAreCountedByOutcome() {
        TestProduct mug = shop.createProduct(2);
        PrometheusSnapshot before = PrometheusSnapshot.of(admin);

        shop.placePaidOrder(mug.withQuantity(1));
        shop.placeOrder(mug.withQuantity(1));
        shop.sendOrder(mug.withQuantity(1)).expectProblem(409, "OUT_OF_STOCK");

        PrometheusSnapshot after = PrometheusSnapshot.of(admin);
        assertThat(after.getIncrease(before, formatOrderSeries("place", "ok"))).isEqualTo(2);
        assertThat(after.getIncrease(before, formatOrderSeries("place", "out_of_stock")))
                .isEqualTo(1);
        assertThat(after.getIncrease(before, formatOrderSeries("pay", "ok"))).isEqualTo(1);
        // Other tests' orders may be timing out meanwhile.
        assertThat(after.getIncrease(before, "holdfast_batch_size_sum")).isGreaterThanOrEqualTo(4);
        assertThat(after.getIncrease(before, "holdfast_queue_wait_seconds_count"))
                .isGreaterThanOrEqualTo(4);
        assertThat(after.getIncrease(before, "holdfast_lock_wait_seconds_count"))
                .isGreaterThanOrEqualTo(4);
    }

    @Test
    void aRefundIsCountedUntilItIsDone() {
        JsonNode order = shop.placePaidOrder(shop.createProduct(1).withQuantity(1));
        shop.cancelOrder(order, Map.of("refund", true)).expectStatus(200);
        int due = admin.listAll("/admin/refunds?status=DUE&limit=500").size();
        await().until(() -> PrometheusSnapshot.of(admin).getValue("holdfast_refunds_due") == due);

        admin.post("/admin/refunds/" + getId(shop.listRefunds(order).get(0)) + "/done")
                .expectStatus(200);

        await().untilAsserted(() -> assertThat(PrometheusSnapshot.of(admin).getValue("holdfast_refunds_due"))
                .isEqualTo(due - 1));
    }

    @Test
    void anOrderThatCannotTimeOutShowsAsLag(@Autowired DataSource pool) throws SQLException {
        JsonNode order = shop.placeOrderWith(shop.createProduct(1).withQuantity(1), "holdSeconds", 60);
        try (Connection lockConnection = pool.getConnection()) {
            lockConnection.setAutoCommit(false);
            new JdbcTemplate(new SingleConnectionDataSource(lockConnection, true))
                    .queryForList(
                            "select status from orders where id = ? for update",
                            JdbcSupport.toParameters(UUID.fromString(getId(order))));

            clock.advance(Duration.ofSeconds(100));

            await().untilAsserted(() -> assertThat(getTimeoutLag()).isGreaterThanOrEqualTo(40));
            lockConnection.rollback();
        }
        shop.awaitTimeout(order);
        await().atMost(Duration.ofSeconds(30)).until(() -> getTimeoutLag() < 40);
    }

    @Test
    void scrapeBorrowsNoConnection() {
        // A scrape and a health check share this operation name, and only the health check may query.
        String series = "holdfast_connection_hold_seconds_count{operation=\"actuator\"}";
        PrometheusSnapshot before = PrometheusSnapshot.of(admin);
        assertThat(PrometheusSnapshot.of(admin).getIncrease(before, series)).isZero();

        anonymous.withRootPath().get("/actuator/health/readiness").expectStatus(200);

        assertThat(PrometheusSnapshot.of(admin).getIncrease(before, series)).isPositive();
    }

    @Test
    void everyMetricInTheManualExists() throws IOException {
        List<String> documented = Pattern.compile("(?m)^\\| `(holdfast_\\w+)`")
                .matcher(Files.readString(Path.of("docs/monitoring.md")))
                .results()
                .map(match -> "# TYPE " + match.group(1) + " ")
                .toList();

        assertThat(documented).isNotEmpty();
        assertThat(PrometheusSnapshot.of(admin).text()).contains(documented);
    }

    private double getTimeoutLag() {
        return PrometheusSnapshot.of(admin).getValue("holdfast_timeout_lag_seconds");
    }

    private static String formatOrderSeries(String action, String outcome) {
        return "holdfast_orders_total{action=\"%s\",outcome=\"%s\"}".formatted(action, outcome);
    }
}
