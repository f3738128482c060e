package dev.holdfast.catalog;

import static dev.holdfast.support.ApiClient.toJson;
import static dev.holdfast.support.ConcurrentRunner.countOutcomes;
import static dev.holdfast.support.ShopApiFixture.createProductBody;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ProductsTest extends AbstractIntegrationTest {
    @Test
    void aNewProductIsShownToAnyoneAsItWasEntered() {
        long category = shop.createCategory("Kitchen", null);
        String sku = createUniqueName("Mug");
        var body = Map.of(
                "sku",
                sku,
                "name",
                "머그 ☕🙂",
                "price",
                1_250,
                "description",
                "Holds tea",
                "imageUrl",
                "https://shop.example/mug.png",
                "categoryId",
                category,
                "stock",
                7);

        JsonNode created = admin.post("/admin/products", body).expectStatus(201);
        JsonNode product = anonymous.get("/products/{}", getId(created)).expectStatus(200);

        assertThat(List.of(created, product)).allSatisfy(shown -> {
            assertThat(shown.get("id").isIntegralNumber()).isTrue();
            assertThat(shown.get("sku").asString()).isEqualTo(sku);
            assertThat(shown.get("name").asString()).isEqualTo("머그 ☕🙂");
            assertThat(shown.get("description").asString()).isEqualTo("Holds tea");
            assertThat(shown.get("price").asLong()).isEqualTo(1_250);
            assertThat(shown.get("currency").asString()).isEqualTo("USD");
            assertThat(shown.get("imageUrl").asString()).isEqualTo("https://shop.example/mug.png");
            assertThat(shown.get("categoryId").asLong()).isEqualTo(category);
            assertThat(shown.get("stock").asLong()).isEqualTo(7);
            assertThat(getStatus(shown)).isEqualTo("ON_SALE");
        });
    }

    @Test
    void skuUniquenessIgnoresCaseAndSurroundingSpaces() {
        TestProduct mug = shop.createProduct(1);

        admin.post(
                        "/admin/products",
                        withField(createProductBody(), "sku", "  " + mug.sku().toLowerCase(Locale.ROOT) + " "))
                .expectProblem(409, "SKU_TAKEN");
    }

    @Test
    void accentsMakeADifferentSku() {
        String suffix = createUniqueName("");
        TestProduct plain = shop.createProduct(Map.of("sku", "CAFE" + suffix));
        TestProduct accented = shop.createProduct(Map.of("sku", "CAFÉ" + suffix));

        assertThat(anonymous.listAll("/products?sku={}", "cafe" + suffix))
                .extracting(ShopApiFixture::getId)
                .containsExactly("" + plain.id());
        assertThat(anonymous.listAll("/products?sku={}", " café" + suffix))
                .extracting(ShopApiFixture::getId)
                .containsExactly("" + accented.id());
    }

    @Test
    void onlyOneOfManySimultaneousProductsGetsASku() {
        var body = withField(createProductBody(), "stock", 3);

        assertThat(countOutcomes(ConcurrentRunner.runConcurrently(10, n -> admin.post("/admin/products", body))))
                .containsOnly(entry("201", 1L), entry("409 SKU_TAKEN", 9L));
    }

    @Test
    void anEditKeepsAbsentFieldsAndClearsNullOnes() {
        TestProduct mug =
                shop.createProduct(Map.of("description", "Holds tea", "imageUrl", "https://shop.example/mug.png"));
        anonymous.get(mug.getPath()).expectStatus(200);

        admin.patch(mug.getAdminPath(), toJson("{'price': 900, 'imageUrl': null}"))
                .expectStatus(200);

        JsonNode product = anonymous.get(mug.getPath()).expectStatus(200);
        assertThat(product.get("price").asLong()).isEqualTo(900);
        assertThat(product.get("description").asString()).isEqualTo("Holds tea");
        assertThat(product.get("imageUrl").isNull()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sku", "name", "price"})
    void aRequiredFieldCanBeNeitherLeftOutNorCleared(String field) {
        var body = new HashMap<>(createProductBody());
        body.remove(field);

        admin.post("/admin/products", body).expectInvalid(field);
        admin.patch(shop.createProduct(1).getAdminPath(), withField(Map.of(), field, null))
                .expectInvalid(field);
    }

    @Test
    void anEditCannotSetStock() {
        TestProduct mug = shop.createProduct(5);

        admin.patch(mug.getAdminPath(), Map.of("stock", 9)).expectInvalid("stock");

        shop.assertStock(mug, 5, 0, 0);
    }

    @Test
    void aFormOpenedBeforeASaleNeitherGoesStaleNorUndoesIt() {
        TestProduct mug = shop.createProduct(5);
        String etag = admin.get(mug.getAdminPath()).getHeader("ETag");
        assertThat(etag).isNotBlank();
        shop.placePaidOrder(mug.withQuantity(2));

        admin.withHeader("If-Match", etag)
                .patch(mug.getAdminPath(), Map.of("description", "New"))
                .expectStatus(200);

        shop.assertStock(mug, 3, 0, 2);
    }

    @Test
    void ofTwoEditsFromTheSameFormOnlyOneIsAccepted() {
        TestProduct mug = shop.createProduct(5);
        ApiClient form =
                admin.withHeader("If-Match", admin.get(mug.getAdminPath()).getHeader("ETag"));

        List<ApiResponse> responses =
                ConcurrentRunner.runConcurrently(2, n -> form.patch(mug.getAdminPath(), Map.of("price", n)));

        assertThat(countOutcomes(responses)).containsOnly(entry("200", 1L), entry("412 STALE_EDIT", 1L));
        assertThat(anonymous.get(mug.getPath()).expectStatus(200).get("price").asInt())
                .isEqualTo(responses.get(0).status() == 200 ? 0 : 1);
    }

    @Test
    void simultaneousEditsOfDifferentFieldsAreAllKept() {
        TestProduct mug = shop.createProduct(5);
        List<Map<String, ?>> edits = List.of(Map.of("price", 1), Map.of("name", "Cup"), Map.of("description", "New"));

        assertThat(countOutcomes(
                        ConcurrentRunner.runConcurrently(3, n -> admin.patch(mug.getAdminPath(), edits.get(n)))))
                .containsOnlyKeys("200");

        JsonNode product = anonymous.get(mug.getPath()).expectStatus(200);
        assertThat(Stream.of("price", "name", "description")
                        .map(field -> product.get(field).asString()))
                .containsExactly("1", "Cup", "New");
    }

    @Test
    void aRenamedSkuKeepsItsStockAndFreesTheOldName() {
        TestProduct old = shop.createProduct(5);
        TestProduct renamed = new TestProduct(old.id(), createUniqueName("CUP"));
        shop.placeOrder(old.withQuantity(1));

        admin.patch(old.getAdminPath(), Map.of("sku", renamed.sku())).expectStatus(200);

        shop.sendOrder(old.withQuantity(1)).expectProblem(422, "UNKNOWN_PRODUCT");
        shop.placeOrder(renamed.withQuantity(1));
        TestProduct successor = shop.createProduct(Map.of("sku", old.sku(), "stock", 9));
        shop.placeOrder(successor.withQuantity(4));
        shop.assertStock(renamed, 3, 2, 0);
        shop.assertStock(successor, 5, 4, 0);
    }

    @Test
    void aSkuCannotBeRenamedToAnotherProducts() {
        admin.patch(
                        shop.createProduct(1).getAdminPath(),
                        Map.of("sku", shop.createProduct(1).sku()))
                .expectProblem(409, "SKU_TAKEN");
    }

    @Test
    void aDiscontinuedProductIsListedOnlyForAdminsUntilItIsRelisted() {
        TestProduct mug = shop.createProduct(5);

        admin.delete(mug.getAdminPath()).expectStatus(204);

        assertThat(anonymous.listAll("/products?sku={}", mug.sku())).isEmpty();
        assertThat(admin.listAll("/admin/products?sku={}", mug.sku()))
                .extracting(ShopApiFixture::getStatus)
                .containsExactly("DISCONTINUED");
        shop.sendOrder(mug.withQuantity(1)).expectProblem(409, "NOT_ON_SALE");

        assertThat(getStatus(admin.post(mug.getAdminPath() + "/relist").expectStatus(200)))
                .isEqualTo("ON_SALE");

        assertThat(anonymous.listAll("/products?sku={}", mug.sku())).hasSize(1);
        shop.placeOrder(mug.withQuantity(1));
    }

    @Test
    void openOrdersForADiscontinuedProductCanStillBePaidOrCancelled() {
        TestProduct mug = shop.createProduct(5);
        JsonNode orderToPay = shop.placeOrder(mug.withQuantity(1));
        JsonNode orderToCancel = shop.placeOrder(mug.withQuantity(2));
        admin.delete(mug.getAdminPath()).expectStatus(204);

        shop.payOrder(orderToPay, createUniqueName("payment")).expectStatus(200);
        shop.cancelOrder(orderToCancel).expectStatus(200);

        shop.assertStock(mug, 4, 0, 1);
    }

    @Test
    void anUnknownProductIsNotFound() {
        TestProduct unknown = new TestProduct(Long.MAX_VALUE, "none");

        anonymous.get(unknown.getPath()).expectProblem(404, "NOT_FOUND");
        admin.get(unknown.getAdminPath()).expectProblem(404, "NOT_FOUND");
        admin.patch(unknown.getAdminPath(), Map.of("price", 1)).expectProblem(404, "NOT_FOUND");
        admin.delete(unknown.getAdminPath()).expectProblem(404, "NOT_FOUND");
        admin.post(unknown.getAdminPath() + "/relist").expectProblem(404, "NOT_FOUND");
    }

    @ParameterizedTest
    @CsvSource({"price, -1", "price, 1000000000001", "stock, -1", "stock, 1000000000001"})
    void aValueOutOfRangeCreatesNoProduct(String field, long value) {
        var body = withField(createProductBody(), field, value);

        admin.post("/admin/products", body).expectInvalid(field);

        assertThat(admin.listAll("/admin/products?sku={}", body.get("sku"))).isEmpty();
    }

    @Test
    void aSkuHasOneTo128Characters() {
        String longest = (createUniqueName("long") + "ß".repeat(128)).substring(0, 128);

        assertThat(shop.createProduct(Map.of("sku", longest)).sku()).isEqualTo(longest);
        admin.post("/admin/products", withField(createProductBody(), "sku", longest + "x"))
                .expectInvalid("sku");
        admin.post("/admin/products", withField(createProductBody(), "sku", "  "))
                .expectInvalid("sku");
    }
}
