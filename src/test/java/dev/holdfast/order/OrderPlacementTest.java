package dev.holdfast.order;

import static dev.holdfast.support.ApiClient.toJson;
import static dev.holdfast.support.ShopApiFixture.createOrderBody;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.TestProduct;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class OrderPlacementTest extends AbstractIntegrationTest {
    @Test
    void anOrderHoldsItsUnitsForFifteenMinutes() {
        TestProduct mug = shop.createProduct(5);
        var body = withField(createOrderBody(mug.withQuantity(2)), "reference", "WEB-1042");
        Instant before = clock.instant();

        JsonNode order = storefront.post("/orders", body).expectStatus(201);

        assertThat(UUID.fromString(getId(order))).hasToString(getId(order));
        assertThat(getStatus(order)).isEqualTo("PENDING_PAYMENT");
        assertThat(order.get("customerId").asString()).isEqualTo(body.get("customerId"));
        assertThat(order.get("reference").asString()).isEqualTo("WEB-1042");
        assertThat(order.get("total").asLong()).isEqualTo(2_400);
        assertThat(order.get("currency").asString()).isEqualTo("USD");
        assertThat(order.get("paidAt").isNull()).isTrue();
        assertThat(order.get("cancelReason").isNull()).isTrue();
        Instant createdAt = Instant.parse(order.get("createdAt").asString());
        assertThat(createdAt).isBetween(before, clock.instant());
        assertThat(order.get("expiresAt").asString()).endsWith("Z");
        assertThat(Instant.parse(order.get("expiresAt").asString())).isEqualTo(createdAt.plusSeconds(900));
        assertThat(order.get("items")).singleElement().satisfies(line -> {
            assertThat(line.get("productId").asLong()).isEqualTo(mug.id());
            assertThat(line.get("sku").asString()).isEqualTo(mug.sku());
            assertThat(line.get("name").asString()).isEqualTo("Mug");
            assertThat(line.get("quantity").asLong()).isEqualTo(2);
            assertThat(line.get("unitPrice").asLong()).isEqualTo(1_200);
            assertThat(line.get("allocations")).hasToString(toJson("[{'location':'main','quantity':2,'unshipped':2}]"));
        });
        assertThat(shop.reloadOrder(order)).isEqualTo(order);
        shop.assertStock(mug, 3, 2, 0);
        assertThat(shop.listLedger(mug)).containsExactly("RECEIPT 5");
    }

    @Test
    void outOfStockOrderReservesNothingAndListsEveryShortage() {
        TestProduct sufficientStock = shop.createProduct(5);
        TestProduct insufficientStock = shop.createProduct(1);
        TestProduct outOfStock = shop.createProduct(0);

        JsonNode problem = shop.sendOrder(
                        sufficientStock.withQuantity(1), insufficientStock.withQuantity(2), outOfStock.withQuantity(3))
                .expectProblem(409, "OUT_OF_STOCK");

        assertThat(problem.get("shortages")
                        .valueStream()
                        .map(each -> "%s %s requested %s of %s"
                                .formatted(
                                        each.get("productId"),
                                        each.get("sku").asString(),
                                        each.get("requested"),
                                        each.get("available"))))
                .containsExactlyInAnyOrder(
                        insufficientStock.id() + " " + insufficientStock.sku() + " requested 2 of 1",
                        outOfStock.id() + " " + outOfStock.sku() + " requested 3 of 0");
        shop.assertStock(sufficientStock, 5, 0, 0);
        shop.assertStock(insufficientStock, 1, 0, 0);
    }

    @Test
    void linesForOneProductAreCheckedTogether() {
        TestProduct mug = shop.createProduct(1);

        JsonNode problem =
                shop.sendOrder(mug.withQuantity(1), mug.withQuantity(1)).expectProblem(409, "OUT_OF_STOCK");

        assertThat(problem.at("/shortages/0/requested").asLong()).isEqualTo(2);
        shop.assertStock(mug, 1, 0, 0);
    }

    @Test
    void linesForOneProductBecomeOneHoweverTheyNameIt() {
        TestProduct mug = shop.createProduct(10);
        TestProduct misspelt = new TestProduct(mug.id(), " " + mug.sku().toLowerCase(Locale.ROOT) + " ");

        JsonNode order = shop.placeOrder(
                mug.withQuantity(1), misspelt.withQuantity(2), Map.of("productId", mug.id(), "quantity", 3));

        assertThat(order.get("items")).hasSize(1);
        assertThat(order.at("/items/0/sku").asString()).isEqualTo(mug.sku());
        shop.assertStock(mug, 4, 6, 0);
    }

    @Test
    void aNegativeLineCannotOffsetAnother() {
        TestProduct mug = shop.createProduct(5);

        shop.sendOrder(mug.withQuantity(5), mug.withQuantity(-4)).expectInvalid("quantity");

        shop.assertStock(mug, 5, 0, 0);
    }

    @Test
    void aLineNamesOneKnownProductInOneWay() {
        TestProduct mug = shop.createProduct(5);

        shop.sendOrder(Map.of("quantity", 1)).expectInvalid();
        shop.sendOrder(withField(mug.withQuantity(1), "productId", mug.id())).expectInvalid();
        shop.sendOrder(mug.withQuantity(1), Map.of("sku", createUniqueName("none"), "quantity", 1))
                .expectProblem(422, "UNKNOWN_PRODUCT");
        shop.sendOrder(Map.of("productId", Long.MAX_VALUE, "quantity", 1)).expectProblem(422, "UNKNOWN_PRODUCT");

        shop.assertStock(mug, 5, 0, 0);
    }

    @Test
    void anOrderHasThePriceAndNameOfTheMomentItWasPlaced() {
        TestProduct mug = shop.createProduct(5);
        JsonNode earlier = shop.placeOrder(mug.withQuantity(1));

        admin.patch(mug.getAdminPath(), Map.of("price", 1_500, "name", "Cup")).expectStatus(200);

        JsonNode later = shop.placeOrder(mug.withQuantity(1));
        assertThat(later.get("total").asLong()).isEqualTo(1_500);
        assertThat(later.at("/items/0/name").asString()).isEqualTo("Cup");
        assertThat(shop.reloadOrder(earlier)).isEqualTo(earlier);
    }

    @Test
    void theTotalIncludesChargesAndDiscounts() {
        var charges = List.of(Map.of("label", "Shipping", "amount", 300), Map.of("label", "Coupon", "amount", -100));
        var body = withField(createOrderBody(shop.createProduct(5).withQuantity(2)), "charges", charges);

        JsonNode order = storefront
                .post("/orders", withField(body, "expectedTotal", 2_600))
                .expectStatus(201);

        assertThat(order.get("total").asLong()).isEqualTo(2_600);
        assertThat(shop.reloadOrder(order)).isEqualTo(order);
    }

    @Test
    void aDiscountNeverTakesTheTotalBelowZero() {
        TestProduct mug = shop.createProduct(5);

        assertThat(placeOrderWithCharges(mug, -1_200)
                        .expectStatus(201)
                        .get("total")
                        .asLong())
                .isZero();
        placeOrderWithCharges(mug, -1_201).expectInvalid();

        shop.assertStock(mug, 4, 1, 0);
    }

    @Test
    void anUnexpectedTotalIsRejected() {
        TestProduct mug = shop.createProduct(5);

        storefront
                .post("/orders", withField(createOrderBody(mug.withQuantity(1)), "expectedTotal", 1_100))
                .expectProblem(409, "PRICE_CHANGED");

        shop.assertStock(mug, 5, 0, 0);
    }

    @Test
    void aTotalIsLimitedAndNeverOverflows() {
        TestProduct expensiveProduct = shop.createProduct(Map.of("price", 1_000_000_000_000L, "stock", 3_000_000));

        assertThat(shop.placeOrder(expensiveProduct.withQuantity(1_000))
                        .get("total")
                        .asLong())
                .isEqualTo(1_000_000_000_000_000L);
        shop.sendOrder(expensiveProduct.withQuantity(1_001)).expectInvalid();
        shop.sendOrder(expensiveProduct.withQuantity(1_000_000)).expectInvalid();
        placeOrderWithCharges(expensiveProduct, Long.MAX_VALUE).expectInvalid();
        placeOrderWithCharges(expensiveProduct, Long.MAX_VALUE, Long.MAX_VALUE, 2)
                .expectInvalid();

        shop.assertStock(expensiveProduct, 2_999_000, 1_000, 0);
    }

    @Test
    void aLineHasOneToAMillionUnits() {
        TestProduct cheapProduct = shop.createProduct(5_000_000);

        shop.placeOrder(cheapProduct.withQuantity(1_000_000));
        shop.sendOrder(cheapProduct.withQuantity(1_000_001)).expectInvalid("quantity");
        shop.sendOrder(cheapProduct.withQuantity(0)).expectInvalid("quantity");
    }

    @Test
    void anOrderHasOneToTwoThousandLines() {
        TestProduct cheapProduct = shop.createProduct(5_000);

        shop.placeOrder(Collections.nCopies(2_000, cheapProduct.withQuantity(1)).toArray());
        shop.sendOrder(Collections.nCopies(2_001, cheapProduct.withQuantity(1)).toArray())
                .expectInvalid("items");
        shop.sendOrder().expectInvalid("items");

        shop.assertStock(cheapProduct, 3_000, 2_000, 0);
    }

    @ParameterizedTest
    @CsvSource({"customerId, 128", "reference, 255"})
    void textIsStoredUpToItsLimitAndRejectedAboveIt(String field, int limit) {
        var line = shop.createProduct(5).withQuantity(1);
        String longest = "한".repeat(limit);

        assertThat(shop.reloadOrder(shop.placeOrderWith(line, field, longest))
                        .get(field)
                        .asString())
                .isEqualTo(longest);
        storefront
                .post("/orders", withField(createOrderBody(line), field, longest + "x"))
                .expectInvalid(field);
    }

    @Test
    void anOrderNeedsACustomer() {
        storefront
                .post("/orders", Map.of("items", List.of(shop.createProduct(5).withQuantity(1))))
                .expectInvalid("customerId");
    }

    @Test
    void anOrderMayNameAKnownLocation() {
        TestProduct mug = shop.createProduct(5);

        JsonNode order = shop.placeOrderWith(mug.withQuantity(1), "location", " MAIN ");

        assertThat(order.at("/items/0/allocations/0/location").asString()).isEqualTo("main");
        storefront
                .post("/orders", withField(createOrderBody(mug.withQuantity(1)), "location", "moon"))
                .expectProblem(422, "UNKNOWN_LOCATION");
    }

    private ApiResponse placeOrderWithCharges(TestProduct item, long... amounts) {
        var charges = Arrays.stream(amounts)
                .mapToObj(amount -> Map.of("label", "Charge", "amount", amount))
                .toList();
        return storefront.post("/orders", withField(createOrderBody(item.withQuantity(1)), "charges", charges));
    }

    @Test
    void thePreferenceToQueueIsIgnoredWhileQueuedOrdersAreOff() {
        storefront
                .withHeader("Prefer", "respond-async")
                .post("/orders", createOrderBody(shop.createProduct(1).withQuantity(1)))
                .expectStatus(201);
    }
}
