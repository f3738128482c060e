package dev.holdfast.platform.security;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ShopperAuthorizationTest extends AbstractIntegrationTest {
    private final String annId = createUniqueName("ann");
    private final String cart = "/carts/" + annId;
    private ApiClient ann;
    private ApiClient bob;
    private TestProduct mug;

    @BeforeEach
    void signIn() {
        ann = createShopperClient(annId);
        bob = createShopperClient(createUniqueName("bob"));
        mug = shop.createProduct(1_000);
    }

    @Test
    void aShopperPlacesReadsAndCancelsTheirOwnOrder() {
        JsonNode order = placeOrder(ann, 2).expectStatus(201);

        assertThat(ann.get("/orders/{}", getId(order)).expectStatus(200)).isEqualTo(order);
        assertThat(ann.listAll("/orders")).containsExactly(order);
        assertThat(getStatus(cancelOrder(ann, order).expectStatus(200))).isEqualTo("CANCELLED");
        shop.assertStock(mug, 1_000, 0, 0);
    }

    @Test
    void anothersOrderLooksAsIfItDidNotExist() {
        JsonNode order = placeOrder(ann, 1).expectStatus(201);

        for (ApiClient other :
                List.of(bob, createShopperClient(annId + " "), createShopperClient(annId.toUpperCase(Locale.ROOT)))) {
            other.get("/orders/{}", getId(order)).expectProblem(404, "NOT_FOUND");
            cancelOrder(other, order).expectProblem(404, "NOT_FOUND");
            assertThat(other.listAll("/orders")).isEmpty();
        }
        assertThat(shop.reloadOrder(order)).isEqualTo(order);
    }

    @Test
    void aShopperCannotNameAnotherCustomer() {
        bob.get("/orders?customerId={}", annId).expectProblem(403, "FORBIDDEN");
        bob.post("/orders", withField(createOrderBody(1), "customerId", annId)).expectProblem(403, "FORBIDDEN");
        ann.post("/orders", withField(createOrderBody(1), "customerId", annId)).expectStatus(201);
    }

    @Test
    void anothersIdempotencyKeyDoesNotRevealTheirOrder() {
        JsonNode annOrder = placeOrder(ann.withIdempotencyKey("same"), 1).expectStatus(201);

        assertThat(getId(placeOrder(bob.withIdempotencyKey("same"), 1).expectStatus(201)))
                .isNotEqualTo(getId(annOrder));
    }

    @Test
    void onlyItsOwnerCanUseACart() {
        String line = cart + "/items/" + mug.id();
        JsonNode filled = ann.put(line, Map.of("quantity", 2)).expectStatus(200);

        bob.get(cart).expectProblem(404, "NOT_FOUND");
        bob.put(line, Map.of("quantity", 9)).expectProblem(404, "NOT_FOUND");
        bob.delete(line).expectProblem(404, "NOT_FOUND");
        bob.post(cart + "/checkout").expectProblem(404, "NOT_FOUND");

        assertThat(ann.get(cart).expectStatus(200)).isEqualTo(filled);
        ann.post(cart + "/checkout").expectStatus(201);
    }

    @Test
    void aShopperCannotPayOrLengthenAHold() {
        JsonNode order = placeOrder(ann, 1).expectStatus(201);
        var asShopper = new ShopApiFixture(ann, ann);

        asShopper.payOrder(order, "mine").expectProblem(403, "FORBIDDEN");
        asShopper.changeHold(order, 86_400).expectProblem(403, "FORBIDDEN");

        assertThat(shop.reloadOrder(order)).isEqualTo(order);
    }

    @Test
    void aShopperCannotSetChargesOrTheHold() {
        ann.put(cart + "/items/" + mug.id(), Map.of("quantity", 1)).expectStatus(200);

        Map.of("charges", List.of(Map.of("label", "Discount", "amount", -100)), "holdSeconds", 86_400)
                .forEach((field, value) -> {
                    ann.post("/orders", withField(createOrderBody(1), field, value))
                            .expectProblem(403, "FORBIDDEN");
                    ann.post(cart + "/checkout", Map.of(field, value)).expectProblem(403, "FORBIDDEN");
                });

        shop.assertStock(mug, 1_000, 0, 0);
    }

    @Test
    void aShopperCannotCancelAPaidOrder() {
        JsonNode order = shop.payOrder(placeOrder(ann, 1).expectStatus(201), createUniqueName("payment"))
                .expectStatus(200);

        cancelOrder(ann, order).expectProblem(409, "WRONG_ORDER_STATE");
        ann.post("/orders/" + getId(order) + "/cancel", Map.of("refund", true)).expectProblem(403, "FORBIDDEN");

        shop.assertStock(mug, 999, 0, 1);
    }

    @Test
    void aSixthUnpaidOrderWaitsUntilOneIsPaidOrCancelled() {
        List<JsonNode> orders = IntStream.range(0, 5)
                .mapToObj(i -> placeOrder(ann.withIdempotencyKey("k" + i), 1).expectStatus(201))
                .toList();
        ann.put(cart + "/items/" + mug.id(), Map.of("quantity", 1)).expectStatus(200);

        placeOrder(ann, 1).expectProblem(409, "PURCHASE_LIMIT");
        ann.post(cart + "/checkout").expectProblem(409, "PURCHASE_LIMIT");
        assertThat(placeOrder(ann.withIdempotencyKey("k0"), 1).expectStatus(201))
                .isEqualTo(orders.get(0));
        placeOrder(bob, 1).expectStatus(201);

        shop.payOrder(orders.get(0), createUniqueName("payment")).expectStatus(200);
        cancelOrder(ann, orders.get(1)).expectStatus(200);
        placeOrder(ann, 1).expectStatus(201);
        placeOrder(ann, 1).expectStatus(201);
        placeOrder(ann, 1).expectProblem(409, "PURCHASE_LIMIT");
    }

    @Test
    void unpaidUnitsAreCappedForTheShopperButNotForTheShop() {
        placeOrder(ann, 101).expectProblem(409, "PURCHASE_LIMIT");
        placeOrder(ann, 60).expectStatus(201);
        placeOrder(ann, 41).expectProblem(409, "PURCHASE_LIMIT");
        placeOrder(ann, 40).expectStatus(201);

        storefront
                .post("/orders", withField(createOrderBody(500), "customerId", annId))
                .expectStatus(201);
    }

    @Test
    void theCapHoldsWhenOrdersForDifferentProductsRace() {
        List<TestProduct> items =
                Stream.generate(() -> shop.createProduct(10)).limit(8).toList();

        List<ApiResponse> responses = ConcurrentRunner.runConcurrently(
                40,
                i -> ann.post(
                        "/orders", Map.of("items", List.of(items.get(i % 8).withQuantity(1)))));

        assertThat(ConcurrentRunner.countOutcomes(responses)).isEqualTo(Map.of("201", 5L, "409 PURCHASE_LIMIT", 35L));
        assertThat(ann.listAll("/orders")).hasSize(5);
    }

    private Map<String, Object> createOrderBody(long quantity) {
        return Map.of("items", List.of(mug.withQuantity(quantity)));
    }

    private ApiResponse placeOrder(ApiClient caller, long quantity) {
        return caller.post("/orders", createOrderBody(quantity));
    }

    private static ApiResponse cancelOrder(ApiClient caller, JsonNode order) {
        return caller.post("/orders/" + getId(order) + "/cancel");
    }
}
