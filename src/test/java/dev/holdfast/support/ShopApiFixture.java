package dev.holdfast.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** Common API calls. Those that return an {@link ApiResponse} may be rejected; the others assert success. */
public record ShopApiFixture(ApiClient storefront, ApiClient admin) {
    /** A name that no other test uses. */
    public static String createUniqueName(String prefix) {
        return prefix + "-" + UUID.randomUUID().toString().replace("-", "").substring(0, 12);
    }

    /** The same body with one field added or replaced. */
    public static Map<String, Object> withField(Map<String, ?> body, String field, Object value) {
        var changed = new HashMap<String, Object>(body);
        changed.put(field, value);
        return changed;
    }

    public static Map<String, Object> createProductBody() {
        return Map.of("sku", createUniqueName("MUG"), "name", "Mug", "price", TestProduct.PRICE);
    }

    /** An order from a new customer. */
    public static Map<String, Object> createOrderBody(Object... lines) {
        return Map.of("customerId", createUniqueName("customer"), "items", List.of(lines));
    }

    public static String getId(JsonNode resource) {
        return resource.required("id").asString();
    }

    public static String getStatus(JsonNode resource) {
        return resource.required("status").asString();
    }

    public TestProduct createProduct(long stock) {
        return createProduct(Map.of("stock", stock));
    }

    /** A product with these fields, and defaults for the rest. */
    public TestProduct createProduct(Map<String, ?> fields) {
        var body = new HashMap<>(createProductBody());
        body.putAll(fields);
        JsonNode product = admin.post("/admin/products", body).expectStatus(201);
        return new TestProduct(
                product.required("id").asLong(), product.required("sku").asString());
    }

    /** Each component is as {@link TestProduct#withQuantity} gives it. */
    public TestProduct createBundle(Object... components) {
        return createProduct(Map.of("components", List.of(components)));
    }

    /** Its status and stock, as in {@code ON_SALE 5}. */
    public String describeProduct(TestProduct item) {
        JsonNode product = admin.get(item.getPath()).expectStatus(200);
        return getStatus(product) + " " + product.required("stock");
    }

    public long getStockFigure(TestProduct item, String field) {
        return admin.get("/admin/stock/{}", item.id())
                .expectStatus(200)
                .required(field)
                .asLong();
    }

    public JsonNode receiveStock(TestProduct item, long quantity, String location) {
        return admin.post("/admin/stock/receipts", withField(item.withQuantity(quantity), "location", location))
                .expectStatus(201);
    }

    public void awaitBackordered(TestProduct item, long expected) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(
                        () -> assertThat(getStockFigure(item, "backordered")).isEqualTo(expected));
    }

    public long createCategory(String name, Long parentId) {
        return admin.post("/admin/categories", withField(Map.of("name", name), "parentId", parentId))
                .expectStatus(201)
                .required("id")
                .asLong();
    }

    public ApiResponse sendOrder(Object... lines) {
        return storefront.post("/orders", createOrderBody(lines));
    }

    public JsonNode placeOrder(Object... lines) {
        return sendOrder(lines).expectStatus(201);
    }

    /** An order of one line, with one more field such as {@code holdSeconds}. */
    public JsonNode placeOrderWith(Map<String, Object> line, String field, Object value) {
        return storefront
                .post("/orders", withField(createOrderBody(line), field, value))
                .expectStatus(201);
    }

    public JsonNode placePaidOrder(Object... lines) {
        return payOrder(placeOrder(lines)).expectStatus(200);
    }

    /** With a reference of the order's own, so a second call is a retry. */
    public ApiResponse payOrder(JsonNode order) {
        return payOrder(order, "payment-" + getId(order));
    }

    public ApiResponse payPart(JsonNode order, String reference, long amount) {
        return storefront.post(
                "/orders/" + getId(order) + "/payments",
                Map.of("reference", reference, "amount", amount, "outcome", "SUCCEEDED", "partial", true));
    }

    public ApiResponse payOrder(JsonNode order, String reference) {
        return reportPayment(order, reference, order.required("total").asLong(), "SUCCEEDED");
    }

    public ApiResponse reportPayment(JsonNode order, String reference, long amount, String outcome) {
        return storefront.post(
                "/orders/" + getId(order) + "/payments",
                Map.of("reference", reference, "amount", amount, "outcome", outcome));
    }

    public ApiResponse cancelOrder(JsonNode order) {
        return cancelOrder(order, null);
    }

    public ApiResponse cancelOrder(JsonNode order, Object body) {
        return storefront.post("/orders/" + getId(order) + "/cancel", body);
    }

    public ApiResponse changeHold(JsonNode order, long seconds) {
        return storefront.post("/orders/" + getId(order) + "/hold", Map.of("holdSeconds", seconds));
    }

    public ApiResponse shipOrder(JsonNode order) {
        return admin.post("/admin/orders/" + getId(order) + "/ship");
    }

    /** Posts to a subresource of the order, such as {@code shipments}. */
    public ApiResponse postToOrder(JsonNode order, String resource, Object body) {
        return admin.post("/admin/orders/" + getId(order) + "/" + resource, body);
    }

    public JsonNode reloadOrder(JsonNode order) {
        return storefront.get("/orders/{}", getId(order)).expectStatus(200);
    }

    public void awaitTimeout(JsonNode order) {
        JsonNode ended = await().atMost(Duration.ofSeconds(30))
                .until(() -> reloadOrder(order), now -> !getStatus(now).equals("PENDING_PAYMENT"));
        assertThat(getStatus(ended)).isEqualTo("CANCELLED");
        assertThat(ended.required("cancelReason").asString()).isEqualTo("PAYMENT_TIMEOUT");
    }

    public List<JsonNode> listRefunds(JsonNode order) {
        return admin.listAll("/admin/refunds?limit=500").stream()
                .filter(refund -> refund.required("orderId").asString().equals(getId(order)))
                .toList();
    }

    /** Oldest first, as in {@code RETURN 1200}. */
    public List<String> describeRefunds(JsonNode order) {
        return listRefunds(order).stream()
                .map(refund -> refund.required("reason").asString() + " " + refund.required("amount"))
                .toList();
    }

    public StockLevelSnapshot getLevels(TestProduct item) {
        return StockLevelSnapshot.of(admin.get("/admin/stock/{}", item.id()).expectStatus(200));
    }

    /** Oldest first, as in {@code RECEIPT 5} and {@code SALE -2}. */
    public List<String> listLedger(TestProduct item) {
        return getLedgerEntries(item).stream()
                .map(entry -> entry.required("type").asString() + " " + entry.required("quantity"))
                .toList();
    }

    /** Asserts these figures, and that the ledger and the open orders each lead to them too. */
    public void assertStock(TestProduct item, long available, long reserved, long committed) {
        assertThat(getLevels(item)).isEqualTo(new StockLevelSnapshot(available, reserved, committed));
        assertThat(getLedgerEntries(item).stream()
                        .mapToLong(entry -> entry.required("quantity").asLong())
                        .sum())
                .as("sum of the ledger")
                .isEqualTo(available + reserved);
        assertThat(sumOrderUnits(item, "PENDING_PAYMENT")).as("unpaid units").isEqualTo(reserved);
        assertThat(sumOrderUnits(item, "PAID")).as("paid, unshipped units").isEqualTo(committed);
    }

    private List<JsonNode> getLedgerEntries(TestProduct item) {
        return admin.listAll("/admin/ledger?productId={}&limit=500", item.id());
    }

    private long sumOrderUnits(TestProduct item, String status) {
        return admin.listAll("/admin/orders?productId={}&status={}&limit=500", item.id(), status).stream()
                .flatMap(order -> order.required("items").valueStream())
                .filter(line -> line.required("productId").asLong() == item.id())
                .flatMap(line -> line.required("allocations").valueStream())
                .mapToLong(allocation -> allocation.required("unshipped").asLong())
                .sum();
    }

    /** Returns the secret of a new stored key. */
    public String createApiKey(String name, String... scopes) {
        return admin.post("/admin/api-keys", Map.of("name", name, "scopes", List.of(scopes)))
                .expectStatus(201)
                .required("secret")
                .asString();
    }
}
