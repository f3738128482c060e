package dev.holdfast.platform;

import static dev.holdfast.support.ApiClient.toJson;
import static dev.holdfast.support.ShopApiFixture.createOrderBody;
import static dev.holdfast.support.ShopApiFixture.createProductBody;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.TestProduct;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RequestValidationTest extends AbstractIntegrationTest {
    private static final int MEBIBYTE = 1 << 20;

    @ParameterizedTest
    @ValueSource(
            strings = {"1.5", "null", "true", "'2'", "''", "[1]", "{}", "1e400", "18446744073709551617", "4294967297"})
    void aQuantityIsNeverRoundedConvertedOrWrapped(String quantity) {
        TestProduct mug = shop.createProduct(5);
        String line = toJson("{'sku': '%s', 'quantity': %s}".formatted(mug.sku(), quantity));

        storefront
                .post("/orders", toJson("{'customerId': 'c', 'items': [%s]}").formatted(line))
                .expectInvalid("quantity");

        shop.assertStock(mug, 5, 0, 0);
    }

    @Test
    void aMissingUnknownOrDuplicateFieldIsRejected() {
        TestProduct mug = shop.createProduct(5);

        shop.sendOrder(Map.of("sku", mug.sku())).expectInvalid("quantity");
        shop.sendOrder(withField(mug.withQuantity(1), "colour", "red")).expectInvalid("colour");
        admin.patch(mug.getAdminPath(), Map.of("colour", "red")).expectInvalid("colour");
        admin.patch(mug.getAdminPath(), toJson("{'price': 1, 'price': 2}")).expectInvalid();
        admin.post(
                        "/admin/stock/receipts",
                        toJson("{'sku': '%s', 'quantity': 1, 'quantity': 2}").formatted(mug.sku()))
                .expectInvalid();

        shop.assertStock(mug, 5, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'price': 1.5}",
                "{'price': '1'}",
                "{'price': -1}",
                "{'name': 5}",
                "{'name': ''}",
                "{'categoryId': 1.5}",
                "[]"
            })
    void anEditIsAsStrictAsACreation(String body) {
        admin.patch(shop.createProduct(1).getAdminPath(), toJson(body)).expectInvalid();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{",
                "null",
                "[]",
                "7",
                "{'customerId': 'c', 'items': [null]}",
                "{'customerId': 'c', 'items': {}}"
            })
    void aBodyOfTheWrongShapeIsRejected(String body) {
        storefront.post("/orders", toJson(body)).expectInvalid();
    }

    @Test
    void nothingMayFollowTheBody() {
        admin.post("/admin/categories", toJson("{'name': 'Mugs'} {'name': 'Cups'}"))
                .expectInvalid();
    }

    @Test
    void deepNestingIsRejected() {
        admin.patch(shop.createProduct(1).getAdminPath(), toJson("{'name': ") + "[".repeat(100_000))
                .expectInvalid();
    }

    @Test
    void textCannotHoldNul() {
        admin.post("/admin/products", withField(createProductBody(), "name", "a\0b"))
                .expectInvalid("name");
        storefront
                .post(
                        "/orders",
                        withField(createOrderBody(shop.createProduct(1).withQuantity(1)), "customerId", "a\0b"))
                .expectInvalid("customerId");
    }

    @Test
    void emojiAreTextLikeAnyOtherAndCountAsOneCharacterEach() {
        String sku = createUniqueName("") + "🎁".repeat(RequestLimits.MAX_SKU_CHARS - 13);
        String name = "🎁".repeat(RequestLimits.MAX_NAME_CHARS);
        String note = "🎁".repeat(RequestLimits.MAX_NOTE_CHARS);
        String description = "🎁".repeat(RequestLimits.MAX_DESCRIPTION_CHARS);

        TestProduct gift = shop.createProduct(Map.of("sku", sku, "name", name, "description", description));
        long category = shop.createCategory(name, null);
        admin.post("/admin/stock/receipts", withField(gift.withQuantity(1), "note", note))
                .expectStatus(201);
        var charges = List.of(Map.of("label", name, "amount", 1));
        JsonNode order = storefront
                .post(
                        "/orders",
                        Map.of(
                                "customerId",
                                sku,
                                "reference",
                                name,
                                "items",
                                List.of(gift.withQuantity(1)),
                                "charges",
                                charges))
                .expectStatus(201);
        shop.payOrder(order, name).expectStatus(200);
        shop.cancelOrder(order, Map.of("refund", true)).expectStatus(200);
        admin.post("/admin/refunds/" + getId(shop.listRefunds(order).get(0)) + "/done", Map.of("reference", name))
                .expectStatus(200);

        assertThat(getTextValues(anonymous.listAll("/products?sku={}", sku).get(0), "/sku", "/name", "/description"))
                .containsExactly(sku, name, description);
        JsonNode stored = storefront.listAll("/orders?customerId={}", sku).get(0);
        assertThat(getTextValues(stored, "/customerId", "/items/0/sku")).containsOnly(sku);
        assertThat(getTextValues(stored, "/reference", "/paymentReference", "/items/0/name", "/charges/0/label"))
                .containsOnly(name);
        assertThat(getTextValues(shop.listRefunds(order).get(0), "/reference", "/paymentReference"))
                .containsOnly(name);
        assertThat(admin.listAll("/admin/ledger?productId={}", gift.id()))
                .map(entry -> entry.path("note").asString(""))
                .contains(note);
        await().untilAsserted(() -> assertThat(anonymous.listAll("/categories?limit=500"))
                .map(found -> getId(found) + found.get("name").asString())
                .contains(category + name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"name", "description", "imageUrl"})
    void textTooLongToStoreIsRejected(String field) {
        admin.post("/admin/products", withField(createProductBody(), field, "x".repeat(500_000)))
                .expectInvalid(field);
    }

    @Test
    void aBodyMayBeOneMebibyteWhetherOrNotItsLengthIsDeclared() {
        String category = toJson("{'name': 'Mugs'}");
        String largest = " ".repeat(MEBIBYTE - category.length()) + category;

        admin.post("/admin/categories", largest).expectStatus(201);
        admin.post("/admin/categories", " " + largest).expectProblem(413, "TOO_LARGE");
        admin.post("/admin/categories", BodyPublishers.fromPublisher(BodyPublishers.ofString(" " + largest)))
                .expectProblem(413, "TOO_LARGE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text/plain", "application/x-www-form-urlencoded", "application/xml"})
    void onlyJsonIsAccepted(String mediaType) {
        storefront
                .withHeader("Content-Type", mediaType)
                .post("/orders", createOrderBody(shop.createProduct(1).withQuantity(1)))
                .expectProblem(415);
    }

    @Test
    void aWrongMethodOrPathIsAProblemLikeAnyOther() {
        admin.delete("/orders").expectProblem(405);
        admin.send("TRACE", "/orders", null).expectProblem(405);
        admin.get("/no-such-thing").expectProblem(404, "NOT_FOUND");
        anonymous.withRootPath().get("/error").expectProblem(404, "NOT_FOUND");
    }

    @ParameterizedTest
    @CsvSource({
        "/products, categoryId, mugs",
        "/products, inStock, perhaps",
        "/admin/products, status, GONE",
        "/admin/orders, status, LOST",
        "/admin/orders, from, yesterday",
        "/admin/refunds, status, LATE",
        "/admin/ledger, to, 2030-13-01T00:00:00Z",
        "/admin/ledger, productId, 1.5"
    })
    void aMalformedFilterIsNamed(String path, String name, String value) {
        admin.get(path + "?{}={}", name, value).expectInvalid(name);
    }

    private static Stream<String> getTextValues(JsonNode resource, String... pointers) {
        return Stream.of(pointers).map(pointer -> resource.requiredAt(pointer).asString());
    }
}
