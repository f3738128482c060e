package dev.holdfast.order;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ExchangeTest extends AbstractIntegrationTest {
    private TestProduct small;
    private TestProduct large;

    @BeforeEach
    void createSizes() {
        small = shop.createProduct(5);
        large = shop.createProduct(Map.of("stock", 2, "price", 9_000));
    }

    @Test
    void theReplacementOfAShippedUnitShipsAndCarriesItsValue() {
        JsonNode order = shop.payOrder(shop.placeOrderWith(
                        small.withQuantity(2), "charges", List.of(Map.of("label", "Coupon", "amount", -400))))
                .expectStatus(200);
        shop.shipOrder(order).expectStatus(200);

        JsonNode exchanged = exchangeForLarge(order, 1).expectStatus(201);

        assertThat(getStatus(exchanged)).isEqualTo("PAID");
        assertThat(exchanged.required("total")).isEqualTo(order.required("total"));
        assertThat(exchanged).isEqualTo(shop.reloadOrder(order));
        assertThat(shop.listRefunds(order)).isEmpty();
        shop.assertStock(small, 4, 0, 0);
        shop.assertStock(large, 1, 0, 1);

        assertThat(getStatus(shop.shipOrder(order).expectStatus(200))).isEqualTo("SHIPPED");
        shop.postToOrder(order, "returns", Map.of("items", List.of(large.withQuantity(1)), "restock", true))
                .expectStatus(201);
        assertThat(shop.describeRefunds(order)).containsExactly("RETURN 1000");
    }

    @Test
    void unshippedUnitsAreReplacedFirst() {
        JsonNode order = shop.placePaidOrder(small.withQuantity(3));
        shop.postToOrder(order, "shipments", Map.of("items", List.of(small.withQuantity(2))))
                .expectStatus(201);

        JsonNode line = exchangeForLarge(order, 2).expectStatus(201).requiredAt("/items/0");

        assertThat(Stream.of("removed", "returned", "exchanged")
                        .map(field -> line.required(field).asInt()))
                .containsExactly(1, 1, 2);
        shop.assertStock(small, 4, 0, 0);
    }

    @Test
    void aRejectedExchangeChangesNothing() {
        JsonNode order = shop.placeOrder(small.withQuantity(3));
        exchangeForLarge(order, 1).expectProblem(409, "WRONG_ORDER_STATE");
        JsonNode paid = shop.payOrder(order).expectStatus(200);

        exchangeForLarge(order, 3).expectProblem(409, "OUT_OF_STOCK");
        exchangeForLarge(order, 4).expectProblem(409, "MORE_THAN_ORDERED");

        assertThat(shop.reloadOrder(order)).isEqualTo(paid);
        shop.assertStock(small, 2, 0, 3);
        shop.assertStock(large, 2, 0, 0);
    }

    @Test
    void twoItemsShareTheStockOfOneReplacement() {
        TestProduct medium = shop.createProduct(Map.of("stock", 2, "price", 700));
        JsonNode order = shop.placePaidOrder(small.withQuantity(1), medium.withQuantity(2));

        shop.postToOrder(order, "exchanges", createExchange(small.withQuantity(1), medium.withQuantity(2)))
                .expectProblem(409, "OUT_OF_STOCK");
        shop.postToOrder(order, "exchanges", createExchange(small.withQuantity(1), medium.withQuantity(1)))
                .expectStatus(201);

        assertThat(shop.reloadOrder(order).required("items").findValuesAsString("carriedValue"))
                .containsExactly("1200", "700");
        shop.assertStock(large, 0, 0, 2);
    }

    @Test
    void returnedAndExchangedUnitsDoNotCountAgainstThePurchaseLimit() {
        var limited = Map.of("stock", 5, "limitPerCustomer", 1, "limitGroup", createUniqueName("shoe"));
        TestProduct size41 = shop.createProduct(limited);
        TestProduct size42 = shop.createProduct(limited);
        JsonNode first =
                shop.shipOrder(shop.placePaidOrder(size41.withQuantity(1))).expectStatus(200);
        var otherSize = Map.of("customerId", first.required("customerId"), "items", List.of(size42.withQuantity(1)));
        storefront.post("/orders", otherSize).expectProblem(409, "PURCHASE_LIMIT");

        shop.postToOrder(first, "returns", Map.of("items", List.of(size41.withQuantity(1)), "restock", true))
                .expectStatus(201);
        JsonNode second = shop.payOrder(storefront.post("/orders", otherSize).expectStatus(201))
                .expectStatus(200);

        shop.postToOrder(second, "exchanges", createExchange(size42.withQuantity(1)))
                .expectStatus(201);
        storefront.post("/orders", otherSize).expectStatus(201);
    }

    private ApiResponse exchangeForLarge(JsonNode order, long quantity) {
        return shop.postToOrder(order, "exchanges", createExchange(small.withQuantity(quantity)));
    }

    private Map<String, Object> createExchange(Map<?, ?>... items) {
        return Map.of(
                "restock",
                true,
                "items",
                Stream.of(items)
                        .map(item -> Map.of(
                                "sku",
                                item.get("sku"),
                                "quantity",
                                item.get("quantity"),
                                "replacementSku",
                                large.sku()))
                        .toList());
    }
}
