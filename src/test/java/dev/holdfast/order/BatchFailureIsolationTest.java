package dev.holdfast.order;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** A failing order or locked row does not affect the other commands in its batch. */
class BatchFailureIsolationTest extends AbstractIntegrationTest {
    @Autowired
    private JdbcClient db;

    @Autowired
    private DataSource dataSource;

    @Autowired
    private MeterRegistry meters;

    @Test
    void failedOrderExpiryIsReportedAndDoesNotBlockOtherOrders() {
        TestProduct corruptedProduct = shop.createProduct(5);
        TestProduct validProduct = shop.createProduct(5);
        JsonNode first = shop.placeOrder(corruptedProduct.withQuantity(1));
        JsonNode second = shop.placeOrder(validProduct.withQuantity(1));
        JsonNode third = shop.placeOrder(validProduct.withQuantity(1));
        double failuresBefore = countTimeoutFailures();
        setReserved(corruptedProduct, 0);

        clock.advance(Duration.ofMinutes(16));

        shop.awaitTimeout(second);
        shop.awaitTimeout(third);
        shop.assertStock(validProduct, 5, 0, 0);
        await().until(() -> countTimeoutFailures() > failuresBefore);
        assertThat(ShopApiFixture.getStatus(shop.reloadOrder(first))).isEqualTo("PENDING_PAYMENT");

        setReserved(corruptedProduct, 1);
        shop.awaitTimeout(first);
    }

    @Test
    void externallyLockedStockRowBlocksOnlyItsProduct() throws SQLException {
        TestProduct lockedProduct = shop.createProduct(100);
        TestProduct unlockedProduct = shop.createProduct(100);

        try (Connection externalConnection = dataSource.getConnection()) {
            lockRow(externalConnection, "select * from inventory where product_id = ? for update", lockedProduct.id());
            var responses = ConcurrentRunner.runConcurrently(
                    40, n -> shop.sendOrder((n % 2 == 0 ? lockedProduct : unlockedProduct).withQuantity(1)));

            for (int n = 0; n < responses.size(); n++) {
                assertThat(responses.get(n).getOutcome()).isEqualTo(n % 2 == 0 ? "503 BUSY" : "201");
            }
            assertThat(responses.get(0).getHeader("Retry-After")).isNotNull();
            externalConnection.rollback();
        }

        shop.placeOrder(lockedProduct.withQuantity(1));
        shop.assertStock(lockedProduct, 99, 1, 0);
        shop.assertStock(unlockedProduct, 80, 20, 0);
    }

    @Test
    void externallyLockedOrderRowBlocksOnlyThatOrder() throws SQLException {
        TestProduct item = shop.createProduct(100);
        List<JsonNode> orders = ConcurrentRunner.runConcurrently(10, n -> shop.placeOrder(item.withQuantity(1)));

        try (Connection externalConnection = dataSource.getConnection()) {
            lockRow(
                    externalConnection,
                    "select * from orders where id = ? for update",
                    JdbcSupport.toBytes(UUID.fromString(ShopApiFixture.getId(orders.get(0)))));
            var responses = ConcurrentRunner.runConcurrently(10, n -> shop.payOrder(orders.get(n)));

            assertThat(responses.get(0).getOutcome()).isEqualTo("503 BUSY");
            assertThat(ConcurrentRunner.countOutcomes(responses)).containsEntry("200", 9L);
            externalConnection.rollback();
        }

        shop.payOrder(orders.get(0)).expectStatus(200);
        shop.assertStock(item, 90, 0, 10);
    }

    private static void lockRow(Connection externalConnection, String query, Object key) throws SQLException {
        externalConnection.setAutoCommit(false);
        try (PreparedStatement statement = externalConnection.prepareStatement(query)) {
            statement.setObject(1, key);
            assertThat(statement.execute()).isTrue();
        }
    }

    private void setReserved(TestProduct item, long reserved) {
        db.sql("update inventory set reserved = ? where product_id = ?")
                .params(reserved, item.id())
                .update();
    }

    private double countTimeoutFailures() {
        return meters.counter("holdfast.timeout.failures").count();
    }
}
