package dev.holdfast.upgrade;

import static dev.holdfast.support.ApiClient.toJson;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.event.WebhookReceiver;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.TestApiKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The requests that create the fixture's data. An order's reference, customer id and idempotency key are equal. */
final class Scenario {
    /** The repeated rows add chunks, and so time to kill the jar, without adding stored data. */
    private static final Request INTERRUPTED_IMPORT = new Request(
            "interrupted-import",
            "/admin/imports/stock?location=main",
            "text/csv",
            "sku,on_hand\nBOWL,40\n" + "VASE,10\n".repeat(50_000) + "PLATE,60\n");

    private static final List<String> RECORDED_PATHS = List.of(
            "/categories",
            "/products",
            "/carts/open-cart",
            "/carts/checkout",
            "/admin/products",
            "/admin/locations",
            "/admin/stock",
            "/admin/orders",
            "/admin/orders?paymentReference=shared-payment",
            "/admin/refunds",
            "/admin/ledger?limit=500",
            "/admin/events?limit=500");
    private static final String TWO_MUGS = "'items': [{'sku': 'MUG', 'quantity': 2}]";
    private static final String ONE_MUG = "'items': [{'sku': 'MUG', 'quantity': 1}]";

    private final List<Request> keyedRequests = new ArrayList<>();
    private final WebhookReceiver receiver;
    private ApiClient admin;
    private String webhookSecret;
    private String backlogCursor;

    Scenario(WebhookReceiver receiver) {
        this.receiver = receiver;
    }

    void createArchivedMonth(ReleasedJar jar) {
        admin = jar.getAdmin();
        postJson("/admin/locations", "{'code': 'east', 'name': 'East', 'priority': 1, 'active': true}");
        postJson("/admin/categories", "{'name': 'Kitchen'}");
        postJson("/admin/categories", "{'name': 'Mugs', 'parentId': 1}");
        postJson("/admin/products", """
                {'sku': 'MUG', 'name': 'Café mug ☕ 𝄞', 'price': 1200, 'stock': 100, 'categoryId': 2, 'lowStockAt': 5,
                 'description': 'Stoneware;\\n300 ml', 'imageUrl': 'https://shop.example/mug.png'}""");
        postJson("/admin/products", "{'sku': 'JUG', 'name': 'Jug', 'price': 3000}");
        for (String sku : List.of("BOWL", "VASE", "PLATE")) {
            postJson("/admin/products", "{'sku': '%s', 'name': '%s', 'price': 900, 'stock': 10}".formatted(sku, sku));
        }
        for (String sku : List.of("SHOE-41", "SHOE-42")) {
            postJson("/admin/products", """
                    {'sku': '%s', 'name': 'Shoe', 'price': 9000, 'stock': 10, 'limitPerCustomer': 3,
                     'limitGroup': 'shoe'}""".formatted(sku));
        }
        postJson("/admin/stock/receipts", "{'sku': 'JUG', 'quantity': 20, 'location': 'east'}");
        shipOrder(payOrder(placeOrder("archived", TWO_MUGS)), "{}");
        // These keys are months old in the fixture, so a later release may expire them.
        keyedRequests.clear();
    }

    void createCurrentMonth(ReleasedJar jar) {
        admin = jar.getAdmin();
        JsonNode webhook = postJson("/admin/webhooks", "{'url': '%s'}".formatted(receiver.getUrl()));
        webhookSecret = webhook.required("secret").asString();
        moveStock();
        backlogCursor = getEventPage("").required("nextCursor").asString();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> admin.listAll("/admin/webhooks")
                                .getFirst()
                                .required("backlog")
                                .asInt()
                        == 0);
        receiver.respondWith(503);
        createOpenOrders();
        createClosedOrders();
        createCarts();
        signInToConsole();
    }

    void interruptImport(ReleasedJar jar) {
        var response = CompletableFuture.supplyAsync(() -> INTERRUPTED_IMPORT.sendTo(admin));
        await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofMinutes(1)).until(() -> getStock("BOWL") == 40);
        jar.killProcess();
        assertThat(response).failsWithin(Duration.ofMinutes(1));
    }

    Recording recordResponses(ReleasedJar jar) {
        admin = jar.getAdmin();
        assertThat(getStock("PLATE")).as("stock in the import's last row").isEqualTo(10);
        // An import that restarted from its first row would overwrite this receipt.
        postKeyed("late-receipt", "/admin/stock/receipts", "{'sku': 'BOWL', 'quantity': 5, 'location': 'main'}");
        // Pruning must have removed the archived month's events, or the recorded feed would change later.
        await().atMost(Duration.ofMinutes(1))
                .until(() -> Instant.parse(getEventPage("").at("/items/0/at").asString())
                        .isAfter(Instant.now().minus(Duration.ofDays(1))));

        var retries = new ArrayList<Recording.Retry>();
        for (Request request : keyedRequests) {
            ApiResponse retryResponse = request.sendTo(admin);
            retries.add(new Recording.Retry(request, retryResponse.status(), expectSuccess(retryResponse)));
        }
        var responses = new LinkedHashMap<String, JsonNode>();
        RECORDED_PATHS.forEach(path -> responses.put(path, admin.get(path).expectStatus(200)));
        List<JsonNode> backlog = getEventPage("&after=" + backlogCursor)
                .required("items")
                .valueStream()
                .toList();
        return new Recording(Instant.now(), responses, retries, INTERRUPTED_IMPORT, webhookSecret, backlog);
    }

    private void moveStock() {
        postKeyed("receipt", "/admin/stock/receipts", "{'sku': 'MUG', 'quantity': 10, 'location': 'main'}");
        postKeyed(
                "adjustment",
                "/admin/stock/adjustments",
                "{'sku': 'MUG', 'quantity': -1, 'location': 'main', 'note': 'Broken'}");
        postKeyed(
                "transfer",
                "/admin/stock/transfers",
                "{'sku': 'SHOE-42', 'quantity': 2, 'from': 'main', 'to': 'east'}");
        postKeyed(
                "count",
                "/admin/stock/counts",
                "{'sku': 'JUG', 'onHand': 19, 'expectedOnHand': 20, 'location': 'east'}");
        sendKeyed(new Request(
                "stock-import", "/admin/imports/stock", "text/csv", "sku,location,on_hand\nMUG,main,120\n"));
        sendKeyed(new Request(
                "product-import",
                "/admin/imports/products",
                "text/csv",
                "sku,name,price,stock,discontinued\nCUP,Cup,4.50,7,true\n"));
    }

    private void createOpenOrders() {
        placeOrder(
                "unpaid",
                TWO_MUGS + ", 'holdSeconds': 86400, 'expectedTotal': 2700, 'charges':"
                        + " [{'label': 'Shipping', 'amount': 500}, {'label': 'Discount', 'amount': -200}]");
        placeOrder("unpaid-to-cancel", TWO_MUGS + ", 'holdSeconds': 86400, 'location': 'main'");
        placeOrder("unpaid-to-expire", TWO_MUGS + ", 'holdSeconds': 3600");
        payOrder(placeOrder("paid", TWO_MUGS));
        payOrder(placeOrder("shared-payment-1", TWO_MUGS), "shared-payment");
        payOrder(placeOrder("shared-payment-2", ONE_MUG), "shared-payment");
        payOrder(placeOrder("limited", "'items': [{'sku': 'SHOE-41', 'quantity': 2}]"));
        JsonNode splitOrder =
                placeOrder("partly-shipped", "'items': [{'sku': 'MUG', 'quantity': 2}, {'sku': 'JUG', 'quantity': 1}]");
        shipOrder(payOrder(splitOrder), "{'location': 'main'}");
    }

    private void createClosedOrders() {
        shipOrder(payOrder(placeOrder("shipped", TWO_MUGS)), "{}");

        JsonNode returned = payOrder(placeOrder("returned", "'items': [{'sku': 'MUG', 'quantity': 4}]"));
        postKeyed("removal", "/admin" + getPath(returned) + "/removals", "{%s, 'restock': true}".formatted(ONE_MUG));
        shipOrder(returned, "{}");
        postKeyed(
                "return",
                "/admin" + getPath(returned) + "/returns",
                "{%s, 'restock': true, 'refundAmount': 1000, 'location': 'main'}".formatted(ONE_MUG));
        String refundId =
                admin.listAll("/admin/refunds").getFirst().required("id").asString();
        postJson("/admin/refunds/" + refundId + "/done", "{'reference': 'refund-1'}");

        admin.post(getPath(placeOrder("cancelled", TWO_MUGS)) + "/cancel").expectStatus(200);
        postJson(getPath(payOrder(placeOrder("cancelled-after-payment", TWO_MUGS))) + "/cancel", "{'refund': true}");

        String timedOutPath = getPath(placeOrder("timed-out", TWO_MUGS + ", 'holdSeconds': 1"));
        await().until(() -> admin.get(timedOutPath)
                .expectStatus(200)
                .required("status")
                .asString()
                .equals("CANCELLED"));
        admin.post(timedOutPath + "/payments", toJson("{'reference': 'late', 'amount': 2400, 'outcome': 'SUCCEEDED'}"))
                .expectProblem(409, "PAYMENT_NOT_APPLIED");
    }

    private void createCarts() {
        for (String customerId : List.of("open-cart", "checkout")) {
            admin.put("/carts/" + customerId + "/items/1", Map.of("quantity", 3))
                    .expectStatus(200);
        }
        payOrder(postKeyed("checkout", "/carts/checkout/checkout", "{'reference': 'checkout'}"));
    }

    private void signInToConsole() {
        ApiClient browser = admin.withRootPath().withHeader("Authorization", null);
        ApiResponse page = browser.get("/console/login");
        Matcher csrf = Pattern.compile("name=\"csrf\"\\s+value=\"([^\"]+)\"").matcher(page.body());
        assertThat(csrf.find()).as("CSRF token in %s", page).isTrue();
        ApiResponse redirect = browser.withHeader(
                        "Cookie", page.getHeader("Set-Cookie").split(";", -1)[0])
                .withHeader("Content-Type", "application/x-www-form-urlencoded")
                .post("/console/login", "key=" + TestApiKeys.ADMIN + "&csrf=" + csrf.group(1));
        assertThat(redirect.getHeader("Location")).as("%s", redirect).endsWith("/console");
    }

    private JsonNode placeOrder(String reference, String fields) {
        return postKeyed(
                reference,
                "/orders",
                "{'customerId': '%s', 'reference': '%s', %s}".formatted(reference, reference, fields));
    }

    private JsonNode payOrder(JsonNode order) {
        return payOrder(order, "payment-" + order.required("reference").asString());
    }

    private JsonNode payOrder(JsonNode order, String reference) {
        return postJson(
                getPath(order) + "/payments",
                "{'reference': '%s', 'amount': %s, 'outcome': 'SUCCEEDED'}"
                        .formatted(reference, order.required("total")));
    }

    private void shipOrder(JsonNode order, String body) {
        postJson("/admin" + getPath(order) + "/ship", body);
    }

    private long getStock(String sku) {
        return admin.listAll("/products?sku={}", sku)
                .getFirst()
                .required("stock")
                .asLong();
    }

    private JsonNode getEventPage(String query) {
        return admin.get("/admin/events?limit=500" + query).expectStatus(200);
    }

    private JsonNode postJson(String path, String body) {
        return expectSuccess(admin.post(path, toJson(body)));
    }

    private JsonNode postKeyed(String key, String path, String body) {
        return sendKeyed(new Request(key, path, "application/json", toJson(body)));
    }

    private JsonNode sendKeyed(Request request) {
        keyedRequests.add(request);
        return expectSuccess(request.sendTo(admin));
    }

    private static JsonNode expectSuccess(ApiResponse response) {
        assertThat(response.status()).as("%s", response).isBetween(200, 201);
        return response.parseJson();
    }

    private static String getPath(JsonNode order) {
        return "/orders/" + order.required("id").asString();
    }
}
