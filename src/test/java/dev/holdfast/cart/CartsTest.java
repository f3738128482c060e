package dev.holdfast.cart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CartsTest extends AbstractIntegrationTest {
    private final String cart = "/carts/" + ShopApiFixture.createUniqueName("customer");

    @Test
    void returnsCurrentPriceAndStockAndReservesNothing() {
        TestProduct item = shop.createProduct(5);
        putCartItem(item, 1);
        putCartItem(item, 2);
        admin.patch(item.getAdminPath(), Map.of("price", 300)).expectStatus(200);
        shop.placeOrder(item.withQuantity(1));

        JsonNode cartView = storefront.get(cart).expectStatus(200);

        assertThat(cartView.get("total").asLong()).isEqualTo(600);
        assertThat(cartView.get("items")).singleElement().satisfies(line -> {
            assertThat(line.get("quantity").asLong()).isEqualTo(2);
            assertThat(line.get("stock").asLong()).isEqualTo(4);
        });
        shop.assertStock(item, 4, 1, 0);
    }

    @Test
    void anyCustomerIdCanHaveACart() {
        String customer = "gid://shop/Customer\\7; 100%";

        assertThat(storefront
                        .get("/carts/{}", customer)
                        .expectStatus(200)
                        .get("customerId")
                        .asString())
                .isEqualTo(customer);
    }

    @Test
    void aLineCanBeRemovedTwice() {
        TestProduct item = shop.createProduct(5);
        putCartItem(item, 1);

        for (int i = 0; i < 2; i++) {
            assertThat(storefront
                            .delete(cart + "/items/" + item.id())
                            .expectStatus(200)
                            .get("items"))
                    .isEmpty();
        }
    }

    @Test
    void anInvalidLineIsRejectedAndNotStored() {
        TestProduct expensiveProduct = shop.createProduct(Map.of("price", 1_000_000_000_000L));

        storefront.put(cart + "/items/999999999", Map.of("quantity", 1)).expectProblem(404);
        storefront
                .put(cart + "/items/" + expensiveProduct.id(), Map.of("quantity", 0))
                .expectInvalid("quantity");
        storefront
                .put(cart + "/items/" + expensiveProduct.id(), Map.of("quantity", 1_000_000))
                .expectInvalid("quantity");

        assertThat(getCartItems()).isEmpty();
    }

    @Test
    void concurrentEditsAreAllStored() {
        List<TestProduct> items = ConcurrentRunner.runConcurrently(20, n -> shop.createProduct(1));

        ConcurrentRunner.runConcurrently(20, n -> putCartItem(items.get(n), 1));

        assertThat(getCartItems()).hasSize(20);
    }

    @Test
    void checkoutOrdersTheCartWithItsOptionsAndEmptiesIt() {
        TestProduct item = shop.createProduct(5);
        putCartItem(item, 2);

        JsonNode order = storefront
                .post(cart + "/checkout", Map.of("charges", List.of(Map.of("label", "Post", "amount", 300))))
                .expectStatus(201);

        assertThat(order.get("total").asLong()).isEqualTo(2 * TestProduct.PRICE + 300);
        assertThat(getCartItems()).isEmpty();
        shop.assertStock(item, 3, 2, 0);
        storefront.post(cart + "/checkout").expectInvalid("cart");
    }

    @Test
    void aRejectedCheckoutKeepsTheCart() {
        putCartItem(shop.createProduct(1), 2);

        storefront.post(cart + "/checkout").expectProblem(409, "OUT_OF_STOCK");

        assertThat(getCartItems()).hasSize(1);
    }

    @Test
    void duplicateCheckoutsWithOneKeyReturnTheSameOrder() {
        TestProduct item = shop.createProduct(50);
        putCartItem(item, 1);

        var orders = ConcurrentRunner.runConcurrently(
                10,
                n -> storefront
                        .withIdempotencyKey("click")
                        .post(cart + "/checkout")
                        .expectStatus(201));

        assertThat(orders.stream().map(ShopApiFixture::getId).distinct()).hasSize(1);
        shop.assertStock(item, 49, 1, 0);
    }

    @Test
    void duplicateCheckoutsWithDifferentKeysCreateOneOrder() {
        TestProduct item = shop.createProduct(50);
        putCartItem(item, 1);

        var responses = ConcurrentRunner.runConcurrently(10, n -> storefront.post(cart + "/checkout"));

        assertThat(ConcurrentRunner.countOutcomes(responses)).isEqualTo(Map.of("201", 1L, "400 INVALID_REQUEST", 9L));
        shop.assertStock(item, 49, 1, 0);
    }

    @Test
    void aLateRetryDoesNotModifyTheNextCart() {
        TestProduct item = shop.createProduct(5);
        putCartItem(item, 1);
        JsonNode first =
                storefront.withIdempotencyKey("once").post(cart + "/checkout").expectStatus(201);
        putCartItem(item, 3);

        JsonNode repeat =
                storefront.withIdempotencyKey("once").post(cart + "/checkout").expectStatus(201);

        assertThat(repeat.get("id")).isEqualTo(first.get("id"));
        assertThat(getCartItems()).hasSize(1);
    }

    @Test
    void aLineAddedDuringCheckoutIsEitherOrderedOrStillInTheCart() {
        TestProduct first = shop.createProduct(100);
        TestProduct second = shop.createProduct(100);
        for (int round = 0; round < 20; round++) {
            putCartItem(first, 1);

            var results = ConcurrentRunner.runConcurrently(
                    2, n -> n == 0 ? storefront.post(cart + "/checkout").expectStatus(201) : putCartItem(second, 1));

            assertThat(results.get(0).get("items").size() + getCartItems().size())
                    .isEqualTo(2);
            storefront.delete(cart + "/items/" + second.id()).expectStatus(200);
        }
    }

    private JsonNode putCartItem(TestProduct item, long quantity) {
        return storefront
                .put(cart + "/items/" + item.id(), Map.of("quantity", quantity))
                .expectStatus(200);
    }

    private JsonNode getCartItems() {
        return storefront.get(cart).expectStatus(200).required("items");
    }
}
