package dev.holdfast.platform;

import static dev.holdfast.support.ShopApiFixture.createOrderBody;
import static dev.holdfast.support.ShopApiFixture.createProductBody;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.holdfast.event.FailedDeliveryFixture;
import dev.holdfast.event.WebhookReceiver;
import dev.holdfast.platform.security.Scope;
import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.PortAllocator;
import dev.holdfast.support.TestApiKeys;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Covers every endpoint, parameter and field that the running service describes. A new endpoint that needs an id or a
 * body fails here until {@link Fixture} has a valid one for it.
 */
class OpenApiRequestValidationTest extends AbstractMultiLocationTest {

    private static final Map<String, String> ADDRESS =
            Map.of("name", "Receiver", "line1", "1 Road", "city", "Town", "country", "US");

    @LocalServerPort
    private int port;

    @Autowired
    private JdbcClient db;

    @TestFactory
    Stream<DynamicTest> badInputIsRefusedWithItsCauseAndChangesNothing() {
        JsonNode document = anonymous.withRootPath().get("/v3/api-docs").expectStatus(200);
        assertThat(document.required("paths")).isNotEmpty();
        return document.get("paths")
                .propertyStream()
                // No request exists while queued orders are off. QueuedOrderIT covers this path.
                .filter(path -> !path.getKey().startsWith("/api/v1/order-requests/"))
                .flatMap(path -> path.getValue().propertyStream().map(operation -> {
                    String method = operation.getKey().toUpperCase(Locale.ROOT);
                    return dynamicTest(
                            method + " " + path.getKey(),
                            () -> checkOperation(document, method, path.getKey(), operation.getValue()));
                }));
    }

    private void checkOperation(JsonNode document, String method, String template, JsonNode operation)
            throws IOException {
        var fixture = new Fixture();
        RawHttpRequest validRequest = fixture.createValidRequest(method, template, operation);
        List<Object> before = fixture.readState();

        assertAll(
                method + " " + template,
                InvalidRequestGenerator.of(document, template, operation, validRequest).stream()
                        .map(invalidCase ->
                                () -> assertAll(invalidCase.description(), () -> assertRejected(invalidCase))));

        assertThat(fixture.readState()).isEqualTo(before);
        // So each rejection was for its one invalid element, and none consumed the idempotency key.
        ApiResponse validResponse = validRequest.send(port);
        assertThat(validResponse.status()).as("%s", validResponse).isBetween(200, 204);
        if (method.equals("GET")) {
            assertUnusualFiltersAreAccepted(validRequest, operation);
        }
    }

    private void assertRejected(InvalidRequestGenerator.Case invalidCase) throws IOException {
        ApiResponse response = invalidCase.call().send(port);
        assertThat(response.status()).as("%s", response).isBetween(400, 499);
        anonymous
                .getResponseValidator()
                .assertValid(invalidCase.call().method(), invalidCase.call().path(), response);
        JsonNode problem = response.expectProblem(invalidCase.status() == 0 ? response.status() : invalidCase.status());
        if (response.status() == 400) {
            response.expectInvalid();
        }
        assertThat(problem.get("code").asString() + " " + problem.get("detail").asString())
                .containsPattern(invalidCase.cause())
                .doesNotContain("Exception", "java.", "dev.holdfast");
    }

    private void assertUnusualFiltersAreAccepted(RawHttpRequest validRequest, JsonNode operation) throws IOException {
        List<String> values = List.of(
                "",
                "%F0%9F%8E%81",
                "%27%22%5C%25_",
                "x".repeat(3_000),
                "" + Long.MIN_VALUE,
                "" + Long.MAX_VALUE,
                "-1000000000-01-01T00:00:00Z",
                "0000-01-01T00:00:00Z",
                "%2B1000000000-12-31T23:59:59.999999999Z");
        for (JsonNode parameter : operation.path("parameters")) {
            for (String value : values) {
                ApiResponse response = validRequest
                        .query(parameter.get("name").asString(), value)
                        .send(port);
                assertThat(response.status()).as("%s", response).isIn(200, 400, 422);
            }
        }
    }

    /** One of everything that a call can name. */
    private final class Fixture {
        private final TestProduct mug = createStockedProduct(9, 1);
        private final String groupCode = createUniqueName("group");
        private final long category = shop.createCategory("Mugs", null);
        private final JsonNode unpaid = shop.placeOrder(mug.withQuantity(1));
        private final JsonNode paid = shop.placePaidOrder(mug.withQuantity(1));
        private final JsonNode refund =
                shop.payOrder(paid, "again").expectStatus(409).required("refund");

        RawHttpRequest createValidRequest(String method, String template, JsonNode operation) {
            if (template.endsWith("/returns")) {
                shop.shipOrder(paid).expectStatus(200);
            }
            if (template.endsWith("/reopen")) {
                admin.post("/admin/refunds/" + getId(refund) + "/done").expectStatus(200);
            }
            if (template.contains("/product-groups/")) {
                admin.post("/admin/product-groups", Map.of("code", groupCode, "name", "Mugs"))
                        .expectStatus(201);
                if (method.equals("GET")) {
                    admin.patch(mug.getAdminPath(), Map.of("groupCode", groupCode))
                            .expectStatus(200);
                }
            }
            String path = template.replace("/product-groups/{code}", "/product-groups/" + groupCode)
                    .replace("/products/{id}", mug.getPath())
                    .replace("{code}", EAST)
                    .replace("{productId}", "" + mug.id())
                    .replace("/categories/{id}", "/categories/" + category)
                    .replace("/admin/orders/{id}", "/admin/orders/" + getId(paid))
                    .replace("/orders/{id}", "/orders/" + getId(unpaid))
                    .replace("/refunds/{id}", "/refunds/" + getId(refund));
            if (path.contains("/carts/")) {
                path = path.replace("{customerId}", createUniqueName("customer"));
                String cart = path.substring("/api/v1".length()).replaceFirst("(/carts/[^/]+).*", "$1");
                storefront
                        .put(cart + "/items/" + mug.id(), Map.of("quantity", 1))
                        .expectStatus(200);
            }
            if (path.contains("/incoming-stock/{id}")) {
                path = path.replace(
                        "{id}",
                        getId(admin.post("/admin/incoming-stock", createValidBody("createIncomingStock"))
                                .expectStatus(201)));
            }
            if (path.contains("/api-keys/{id}")) {
                path = path.replace(
                        "{id}",
                        getId(admin.post("/admin/api-keys", createValidBody("createApiKey"))
                                .expectStatus(201)));
            }
            path = path.replace("{customerId}", createUniqueName("customer"));
            if (path.contains("{eventId}")) {
                try (var receiver = new WebhookReceiver()) {
                    JsonNode webhook = admin.post(
                                    "/admin/webhooks",
                                    Map.of("url", receiver.getUrl(), "types", List.of("product.changed")))
                            .expectStatus(201);
                    FailedDeliveryFixture.createFailedDelivery(admin, shop, clock, receiver, webhook);
                    JsonNode failed = admin.listAll("/admin/webhooks/" + getId(webhook) + "/failed-deliveries")
                            .getFirst();
                    path = path.replace("{id}", getId(webhook))
                            .replace("{eventId}", failed.required("eventId").asString());
                }
            }
            if (path.contains("/webhooks/{id}")) {
                path = path.replace(
                        "{id}",
                        getId(admin.post("/admin/webhooks", createWebhookBody()).expectStatus(201)));
            }
            assertThat(path).as("a path whose ids the fixture has").doesNotContain("{");
            var call = new RawHttpRequest(method, path, Map.of(), Map.of(), "")
                    .header("Host", PortAllocator.LOOPBACK)
                    .header("Authorization", "Bearer " + TestApiKeys.ADMIN)
                    .header("Idempotency-Key", createUniqueName("key"));
            if (path.contains("/imports/")) {
                String column = path.endsWith("/stock") ? "on_hand" : "price";
                return call.query("location", "main")
                        .header("Content-Type", "text/csv")
                        .body("sku,%s\n%s,7\n".formatted(column, mug.sku()));
            }
            if (operation.has("requestBody")) {
                Object body = createValidBody(operation.required("operationId").asString());
                return call.header("Content-Type", "application/json")
                        .body(JsonMapper.shared().writeValueAsString(body));
            }
            return path.equals("/api/v1/orders") ? call.query("customerId", "c-17") : call;
        }

        private Object createValidBody(String operation) {
            return switch (operation) {
                case "createProduct" -> withField(createProductBody(), "components", List.of(mug.withQuantity(1)));
                case "editProduct" ->
                    Map.of(
                            "components",
                            List.of(Map.of("productId", shop.createProduct(0).id(), "quantity", 1)));
                case "createProductGroup", "replaceProductGroup" -> Map.of("code", groupCode, "name", "Mugs");
                case "createIncomingStock" ->
                    Map.of("sku", mug.sku(), "quantity", 1, "location", EAST, "expectedAt", "2040-01-01T00:00:00Z");
                case "setSafetyStock" -> Map.of("safetyStock", 1);
                case "createCategory", "replaceCategory" -> Map.of("name", "Cups");
                case "placeOrder" ->
                    withField(
                            withField(createOrderBody(mug.withQuantity(1)), "shippingAddress", ADDRESS),
                            "charges",
                            List.of(Map.of("label", "Tax", "amount", 1)));
                case "reportPayment" ->
                    Map.of(
                            "reference",
                            createUniqueName("payment"),
                            "amount",
                            TestProduct.PRICE,
                            "outcome",
                            "SUCCEEDED");
                case "checkOut" ->
                    Map.of("shippingAddress", ADDRESS, "charges", List.of(Map.of("label", "Tax", "amount", 1)));
                case "putInCart" -> Map.of("quantity", 2);
                case "changeHold" -> Map.of("holdSeconds", 600);
                case "receiveStock", "adjustStock" ->
                    withField(withField(mug.withQuantity(1), "note", "Found"), "location", EAST);
                case "countStock" -> Map.of("sku", mug.sku(), "onHand", 1, "location", EAST);
                case "transferStock" -> withField(withField(mug.withQuantity(1), "from", "main"), "to", EAST);
                case "removeUnits", "returnUnits" -> Map.of("items", List.of(mug.withQuantity(1)), "restock", false);
                case "createShipment" -> Map.of("items", List.of(mug.withQuantity(1)));
                case "reallocateItems" -> Map.of("items", List.of(mug.withQuantity(1)), "from", "main", "to", EAST);
                case "exchangeItems" ->
                    Map.of(
                            "items",
                            List.of(withField(mug.withQuantity(1), "replacementSku", mug.sku())),
                            "restock",
                            false);
                case "createRefund" -> Map.of("amount", 1, "reason", "GOODWILL");
                case "voidRefund", "reopenRefund", "closeIncomingStock" -> Map.of("note", "Mistake");
                case "updateOrder" -> Map.of("shippingAddress", ADDRESS);
                case "createLocation" ->
                    Map.of("code", createUniqueName("depot"), "name", "Depot", "priority", 9, "active", false);
                case "replaceLocation" -> Map.of("name", "East", "priority", 5, "active", true);
                case "createApiKey" -> Map.of("name", createUniqueName("key"), "scopes", List.of(Scope.READ));
                case "registerWebhook" -> createWebhookBody();
                default -> Map.of();
            };
        }

        /** It points at the service itself, and subscribes to an event type that few tests publish. */
        private Object createWebhookBody() {
            return Map.of("url", "http://" + PortAllocator.LOOPBACK + ":" + port, "types", List.of("order.returned"));
        }

        List<Object> readState() {
            return List.of(
                    admin.get(mug.getAdminPath()).expectStatus(200),
                    admin.listAll("/admin/orders?productId={}", mug.id()),
                    admin.listAll("/admin/refunds?orderId={}", getId(paid)),
                    db.sql("select * from categories where id = ?")
                            .param(category)
                            .query()
                            .listOfRows(),
                    Stream.of("products", "categories", "orders", "refunds", "ledger", "idempotency_keys")
                            .map(table -> table + " "
                                    + db.sql("select count(*) from " + table)
                                            .query(long.class)
                                            .single())
                            .toList());
        }
    }
}
