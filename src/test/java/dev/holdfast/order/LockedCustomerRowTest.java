package dev.holdfast.order;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class LockedCustomerRowTest extends AbstractIntegrationTest {
    @Autowired
    private DataSource dataSource;

    @ParameterizedTest
    @ValueSource(strings = {"carts where customer_id = ?", "customers where id = ?"})
    void externallyLockedRowBlocksOnlyItsCustomer(String lockedRow) throws SQLException {
        TestProduct product = shop.createProduct(Map.of("stock", 100, "limitPerCustomer", 5));
        String blockedId = ShopApiFixture.createUniqueName("customer");
        storefront
                .post("/orders", Map.of("customerId", blockedId, "items", List.of(product.withQuantity(1))))
                .expectStatus(201);
        storefront
                .put("/carts/" + blockedId + "/items/" + product.id(), Map.of("quantity", 1))
                .expectStatus(200);
        String checkout = "/carts/" + blockedId + "/checkout";

        try (Connection connection = dataSource.getConnection()) {
            connection.setAutoCommit(false);
            new JdbcTemplate(new SingleConnectionDataSource(connection, true))
                    .queryForList(
                            "select version from " + lockedRow + " for update",
                            JdbcSupport.toParameters(JdbcSupport.toUtf8Bytes(blockedId)));

            // Each client sends several orders, so that some share a batch with the blocked checkouts.
            var outcomes = ConcurrentRunner.runConcurrently(
                    20,
                    client -> IntStream.range(0, client < 2 ? 1 : 3)
                            .mapToObj(_ -> (client < 2
                                            ? storefront.post(checkout)
                                            : shop.sendOrder(product.withQuantity(1)))
                                    .getOutcome())
                            .collect(toSet()));

            assertThat(outcomes.subList(0, 2)).containsOnly(Set.of("503 BUSY"));
            assertThat(outcomes.subList(2, 20)).containsOnly(Set.of("201"));
            connection.rollback();
        }
        storefront.post(checkout).expectStatus(201);
        shop.assertStock(product, 44, 56, 0);
    }
}
