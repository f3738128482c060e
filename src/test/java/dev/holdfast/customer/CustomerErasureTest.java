package dev.holdfast.customer;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.DatabaseDump;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class CustomerErasureTest extends AbstractIntegrationTest {
    /** Stands in the customer id, the addresses and the metadata. */
    private final String marker = createUniqueName("person");

    @ParameterizedTest
    @ValueSource(strings = {"%s@shop.example", "\"%s\" 김 😀"})
    void noTableKeepsPersonalDataAndAmountsStay(String idFormat, @Autowired JdbcClient db) {
        String customer = idFormat.formatted(marker);
        ApiClient shopper = createShopperClient(customer);
        TestProduct item = shop.createProduct(Map.of("stock", 10, "limitPerCustomer", 9));
        JsonNode otherOrder = shop.placeOrder(item.withQuantity(1));
        JsonNode cancelled = placeOrder(shopper, item);
        shopper.post("/orders/" + getId(cancelled) + "/cancel").expectStatus(200);
        JsonNode shipped = placeOrder(shopper, item);
        shop.payOrder(shipped).expectStatus(200);
        admin.patch(
                        "/admin/orders/" + getId(shipped),
                        Map.of("shippingAddress", createAddress("new"), "metadata", Map.of(marker, "x")))
                .expectStatus(200);
        shop.shipOrder(shipped).expectStatus(200);
        shop.postToOrder(
                        shipped,
                        "returns",
                        Map.of("items", List.of(item.withQuantity(1)), "restock", true, "location", "main"))
                .expectStatus(201);
        shopper.put("/carts/" + UriUtils.encode(customer, UTF_8) + "/items/" + item.id(), Map.of("quantity", 1))
                .expectStatus(200);
        var expected = (ObjectNode) shop.reloadOrder(shipped);
        assertThat(DatabaseDump.findTablesContaining(db, marker))
                .contains("orders", "order_timeline", "carts", "customers", "outbox", "audit_log");

        JsonNode erasure = erase(customer).expectStatus(200);

        assertThat(DatabaseDump.findTablesContaining(db, marker)).isEmpty();
        assertThat(erasure.required("orderCount").asInt()).isEqualTo(2);
        expected.set("customerId", erasure.required("customerId"))
                .putNull("shippingAddress")
                .putObject("metadata");
        assertThat(shop.reloadOrder(shipped)).isEqualTo(expected);
        assertThat(shop.reloadOrder(otherOrder)).isEqualTo(otherOrder);
        shop.assertStock(item, 8, 1, 0);
        assertThat(admin.listAll("/admin/audit-log?resourceId={}", getId(shipped))
                        .getFirst()
                        .required("action")
                        .asString())
                .isEqualTo("CUSTOMER_ERASED");
        assertThat(erase(customer).expectStatus(200).required("orderCount").asInt())
                .isZero();
    }

    @Test
    void anOpenOrderPreventsIt() {
        JsonNode order = placeOrder(createShopperClient(marker), shop.createProduct(2));
        erase(marker).expectProblem(409, "WRONG_ORDER_STATE");
        shop.payOrder(order).expectStatus(200);
        erase(marker).expectProblem(409, "WRONG_ORDER_STATE");

        assertThat(shop.reloadOrder(order).required("customerId").asString()).isEqualTo(marker);
    }

    @Test
    void changesThatRaceWithItLeaveNoPersonalData(@Autowired JdbcClient db) {
        TestProduct item = shop.createProduct(40);
        for (int round = 0; round < 8; round++) {
            String customer = marker + round;
            JsonNode order = placeOrder(createShopperClient(customer), item);
            shop.payOrder(order).expectStatus(200);
            shop.shipOrder(order).expectStatus(200);

            var responses = ConcurrentRunner.runConcurrently(
                    3,
                    n -> n == 0
                            ? erase(customer)
                            : shop.postToOrder(
                                    order,
                                    "returns",
                                    Map.of(
                                            "items",
                                            List.of(item.withQuantity(1)),
                                            "restock",
                                            true,
                                            "location",
                                            "main")));

            assertThat(ConcurrentRunner.countOutcomes(responses)).isEqualTo(Map.of("200", 1L, "201", 2L));
        }
        assertThat(DatabaseDump.findTablesContaining(db, marker)).isEmpty();
    }

    private JsonNode placeOrder(ApiClient shopper, TestProduct item) {
        return shopper.post(
                        "/orders",
                        Map.of(
                                "items",
                                List.of(item.withQuantity(2)),
                                "shippingAddress",
                                createAddress("old"),
                                "metadata",
                                Map.of("email", marker)))
                .expectStatus(201);
    }

    private Map<String, String> createAddress(String street) {
        return Map.of("name", marker, "line1", street + marker, "city", "Exampleton", "country", "US");
    }

    private ApiResponse erase(String customer) {
        return admin.post("/admin/customers/" + UriUtils.encode(customer, UTF_8) + "/erase");
    }
}
