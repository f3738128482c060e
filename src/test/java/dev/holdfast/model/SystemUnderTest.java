package dev.holdfast.model;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.withField;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.AdjustableClock;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Fresh products and one fresh customer in the running service, reached only over HTTP. */
record SystemUnderTest(
        ShopApiFixture client,
        AdjustableClock clock,
        String customer,
        String keyPrefix,
        List<TestProduct> items,
        Instant startedAt,
        Map<Integer, JsonNode> placed,
        Map<StockAction.ExpectStock, String> incomingIds) {

    static SystemUnderTest open(ShopApiFixture client, AdjustableClock clock) {
        var items = new ArrayList<TestProduct>();
        for (int number = 0; number < ShopStateSnapshot.PRODUCTS; number++) {
            Map<String, Object> fields = switch (number) {
                case ShopStateSnapshot.BACKORDERABLE ->
                    Map.of("backorderLimit", ShopStateSnapshot.FIRST_BACKORDER_LIMIT);
                case ShopStateSnapshot.COUPON -> Map.of("requiresShipping", false);
                case ShopStateSnapshot.UNTRACKED -> Map.of("trackInventory", false);
                case ShopStateSnapshot.BUNDLE ->
                    Map.of(
                            "components",
                            ShopStateSnapshot.getComponents(number).entrySet().stream()
                                    .map(component ->
                                            items.get(component.getKey()).withQuantity(component.getValue()))
                                    .toList());
                default -> Map.of();
            };
            items.add(client.createProduct(withField(fields, "price", ShopStateSnapshot.FIRST_PRICE)));
            ShopStateSnapshot.getFirstReceipts(number)
                    .forEach(receipt -> client.receiveStock(items.getLast(), receipt.quantity(), receipt.location()));
        }
        Instant startedAt = clock.instant();
        clock.advance(Duration.ofSeconds(1));
        return new SystemUnderTest(
                client,
                clock,
                createUniqueName("customer"),
                createUniqueName("key"),
                items,
                startedAt,
                new ConcurrentHashMap<>(),
                new ConcurrentHashMap<>());
    }

    /** The same shop, after an erasure. */
    SystemUnderTest withCustomer(String replacementId) {
        return new SystemUnderTest(client, clock, replacementId, keyPrefix, items, startedAt, placed, incomingIds);
    }

    /** The same shop, through another instance. */
    SystemUnderTest withClient(ShopApiFixture other) {
        return new SystemUnderTest(other, clock, customer, keyPrefix, items, startedAt, placed, incomingIds);
    }

    ApiClient getAdmin() {
        return client.admin();
    }

    TestProduct getProduct(int product) {
        return items.get(product);
    }

    String getKey(Object name) {
        return keyPrefix + "-" + name;
    }

    ApiResponse postWithKey(Action action, String path, Object body) {
        return getAdmin()
                .withIdempotencyKey(
                        getKey(UUID.nameUUIDFromBytes(action.toString().getBytes(UTF_8))))
                .post(path, body);
    }

    ApiResponse postToOrder(OrderAction action, String resource, Object body) {
        return postWithKey(action, "/admin/orders/" + getId(getOrder(action.order())) + "/" + resource, body);
    }

    void awaitBackorderFills() {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(40))
                .pollInSameThread()
                .atMost(Duration.ofSeconds(30))
                .until(
                        () -> getAdmin()
                                .get(
                                        "/admin/stock/{}",
                                        getProduct(ShopStateSnapshot.BACKORDERABLE)
                                                .id())
                                .expectStatus(200),
                        stock -> stock.required("backordered").asLong() == 0
                                || stock.required("locations")
                                        .valueStream()
                                        .allMatch(level -> level.required("available")
                                                        .asLong()
                                                <= level.required("safetyStock").asLong()));
    }

    /** The order's reference is its key's number, by which {@link #readShopSnapshot} knows it. */
    ApiResponse place(int key, Map<String, Object> body) {
        ApiResponse response = client.storefront()
                .withIdempotencyKey(getKey(key))
                .post("/orders", withField(withField(body, "customerId", customer), "reference", "" + key));
        if (response.status() == 201) {
            JsonNode first = placed.computeIfAbsent(key, _ -> response.parseJson());
            assertThat(getId(response.parseJson()))
                    .as("the one order of key %d", key)
                    .isEqualTo(getId(first));
        }
        return response;
    }

    /** As it was placed. For a key that placed nothing, an order that does not exist. */
    JsonNode getOrder(int key) {
        return placed.getOrDefault(key, JsonMapper.shared().valueToTree(Map.of("id", UUID.randomUUID(), "total", 0)));
    }

    ApiResponse awaitTimeouts() {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(40))
                .atMost(Duration.ofSeconds(30))
                .until(
                        () -> client.storefront().get("/orders?customerId={}&status=PENDING_PAYMENT", customer),
                        unpaid -> unpaid.expectStatus(200)
                                .required("items")
                                .valueStream()
                                .noneMatch(this::isOverdue));
    }

    ShopStateSnapshot readShopSnapshot() {
        awaitBackorderFills();
        return new SnapshotReader(this).readShop();
    }

    private boolean isOverdue(JsonNode order) {
        return !Instant.parse(order.required("expiresAt").asString()).isAfter(clock.instant());
    }
}
