package dev.holdfast.faultinjection;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Load above an instance's capacity. Each has a heap of 512 MB, and exits if that runs out. */
class OverloadIT extends AbstractFaultInjectionIT {
    private static final int PERMIT_COUNT = 600;
    private static final int OVERDUE_ORDERS = 100_000;

    private final List<RawHttpConnection> pendingOrders = new ArrayList<>();

    @Test
    void orderOverloadDoesNotStarvePaymentsCancelsOrTimeouts() throws IOException {
        TestProduct mug = createProduct(LARGE_STOCK_QUANTITY);
        List<JsonNode> orders = placeThreeOrders(mug);

        // The intercepted commit ensures that every permit is acquired, however fast the machine.
        try (var commit = firstProxy.interceptNextCommit();
                var overload = new OverloadGenerator(
                        verifier, firstInstance, 10 * PERMIT_COUNT, List.of(mug.withQuantity(1)))) {
            overload.awaitRejections(1);
            commit.complete(DatabaseFaultProxy.CommitOutcome.DELIVERED);
            overload.awaitSales(PERMIT_COUNT);
            assertNotStarved(orders);
            overload.awaitSales(PERMIT_COUNT);
        }
        sendOrder(firstInstance, TestOrderRequest.of(mug)).expectStatus(201);
    }

    @Test
    void exhaustedOrderPermitsRejectOnlyOrders() throws IOException {
        TestProduct mug = createProduct(LARGE_STOCK_QUANTITY);
        List<JsonNode> orders = placeThreeOrders(mug);
        try (var commit = exhaustOrderPermits(mug)) {
            firstInstance
                    .createAnonymousClient()
                    .withRootPath()
                    .get("/actuator/health/readiness")
                    .expectStatus(200);
            firstInstance.createAnonymousClient().get(mug.getPath()).expectStatus(200);
            firstInstance.createAdminClient().get("/admin/orders").expectStatus(200);
            assertThat(sendOrder(firstInstance, TestOrderRequest.of(mug))
                            .expectProblem(503, "BUSY")
                            .get("detail")
                            .asString())
                    .contains("concurrent orders");
            try (var overload =
                    new OverloadGenerator(verifier, firstInstance, PERMIT_COUNT, List.of(mug.withQuantity(1)))) {
                overload.awaitRejections(1);
                // It exceeds the permit timeout behind the commit, so it would be rejected if it shared the orders'
                // permits.
                var cancellation = CompletableFuture.supplyAsync(
                        () -> firstInstance.createShopFixture().cancelOrder(orders.get(1)));
                overload.awaitRejections(2 * PERMIT_COUNT);
                commit.complete(DatabaseFaultProxy.CommitOutcome.DELIVERED);
                cancellation.join().expectStatus(200);
                assertNotStarved(orders);
            }
        }
        sendWithRetry(firstInstance, TestOrderRequest.of(mug)).expectStatus(201);
    }

    @Test
    void anOrderWithoutAPermitGetsTheNextFreeOne() throws IOException {
        TestProduct mug = createProduct(LARGE_STOCK_QUANTITY);
        try (var commit = exhaustOrderPermits(mug);
                var lateRequest = new RawHttpConnection(firstInstance)) {
            TestOrderRequest purchase = TestOrderRequest.of(mug);
            lateRequest.sendHeadersOnly(purchase);
            lateRequest.sendBody(purchase);
            firstInstance
                    .createAnonymousClient()
                    .withRootPath()
                    .get("/actuator/health/liveness")
                    .expectStatus(200);
            assertThat(lateRequest.hasResponse()).isFalse();

            commit.complete(DatabaseFaultProxy.CommitOutcome.DELIVERED);

            verifier.recordResponse(lateRequest.readResponse()).expectStatus(201);
        }
    }

    @Test
    void stalledBodiesHoldNoPermitAndTimeOut() throws IOException {
        TestProduct mug = createProduct(LARGE_STOCK_QUANTITY);
        while (pendingOrders.size() < 2 * PERMIT_COUNT) {
            pendingOrders.add(new RawHttpConnection(firstInstance));
            pendingOrders.getLast().sendHeadersOnly(TestOrderRequest.of(mug));
        }

        sendOrder(firstInstance, TestOrderRequest.of(mug)).expectStatus(201);
        firstInstance
                .createAnonymousClient()
                .withRootPath()
                .get("/actuator/health/readiness")
                .expectStatus(200);

        try (var slowConnection = new RawHttpConnection(firstInstance)) {
            slowConnection.sendHeadersOnly(TestOrderRequest.of(mug));
            await().pollInterval(Duration.ofSeconds(1))
                    .atMost(Duration.ofSeconds(30))
                    .until(() -> slowConnection.hasResponse() || !slowConnection.sendWhitespace());
            slowConnection.readResponse().expectProblem(408, "REQUEST_TIMEOUT");
        }
        assertThat(pendingOrders.getFirst().readResponse().status()).isEqualTo(408);
    }

    @Test
    void blockedSearchesRejectOnlySearches() throws Exception {
        TestProduct mug = createProduct(LARGE_STOCK_QUANTITY);
        // Without a candidate in the search index, a search returns before it queries the locked table.
        secondInstance.createShopFixture().createProduct(Map.of("name", "Teapot", "stock", 0));
        ApiClient anonymous = firstInstance.createAnonymousClient();
        ApiClient storefront = firstInstance.createStorefrontClient();
        try (Connection lockConnection = database.connect();
                Statement statement = lockConnection.createStatement();
                var clients = Executors.newVirtualThreadPerTaskExecutor()) {
            // A search within a category waits for this table, like one that is slow.
            statement.execute("lock tables categories write");
            var searches = Stream.generate(() -> clients.submit(() -> anonymous.get("/products?q=teapot&categoryId=1")))
                    .limit(400)
                    .toList();
            LatencyLimit.waitUntil(
                    "a search to be rejected", () -> searches.stream().anyMatch(Future::isDone));

            storefront
                    .put("/carts/searcher/items/" + mug.id(), Map.of("quantity", 1))
                    .expectStatus(200);
            verifier.recordResponse(storefront.post("/carts/searcher/checkout")).expectStatus(201);
            anonymous.get(mug.getPath()).expectStatus(200);

            statement.execute("unlock tables");
            assertThat(searches).extracting(search -> search.get().getOutcome()).containsOnly("200", "503 BUSY");
        }
    }

    @Test
    void overloadWithTheLargestOrdersNeitherFillsTheHeapNorStarvesPayments() throws IOException {
        List<TestProduct> items = ConcurrentRunner.runConcurrently(
                250,
                n -> verifier.recordInitialStock(
                        secondInstance
                                .createShopFixture()
                                .createProduct(Map.of(
                                        "sku",
                                        ShopApiFixture.createUniqueName("X".repeat(115)),
                                        "stock",
                                        LARGE_STOCK_QUANTITY)),
                        LARGE_STOCK_QUANTITY));
        List<JsonNode> orders = placeThreeOrders(items.get(0));
        List<Map<String, Object>> lines = IntStream.range(0, 2_000)
                .mapToObj(n -> items.get(n % items.size()).withQuantity(1))
                .toList();

        // At 300 kB each, these bodies are more than the whole heap.
        try (var commit = firstProxy.interceptNextCommit();
                var overload = new OverloadGenerator(verifier, firstInstance, 2_000, lines)) {
            overload.awaitRejections(1);
            commit.complete(DatabaseFaultProxy.CommitOutcome.DELIVERED);
            assertNotStarved(orders);
            overload.awaitSales(10);
        }
        sendOrder(firstInstance, TestOrderRequest.of(items.get(0))).expectStatus(201);
    }

    @Test
    void aHundredThousandOverdueOrdersAreReleasedInThirtySecondsDuringSales() throws SQLException {
        List<TestProduct> items = ConcurrentRunner.runConcurrently(100, n -> createProduct(LARGE_STOCK_QUANTITY));
        seedOverdueOrders(items);

        BackgroundOrderClients orderClients =
                new BackgroundOrderClients(verifier, items.get(0), firstInstance, secondInstance);
        try (orderClients) {
            LatencyLimit.ofSeconds(30).assertMet("Releasing 100,000 orders", () -> {
                orderClients.awaitSales();
                assertThat(isAnyOverdue())
                        .as("the backlog outlasts the first sales")
                        .isTrue();
                await().pollInterval(Duration.ofMillis(500))
                        .atMost(LatencyLimit.WAIT_TIMEOUT)
                        .until(() -> !isAnyOverdue());
            });
        }

        assertThat(orderClients.getRetryReasons()).isEmpty();
        RESPONSE_LIMIT.assertMet("Maximum latency during the backlog", orderClients.getMaxLatency());
        assertThat(database.createJdbcClient()
                        .sql(
                                "select count(*) from orders where reference = 'backlog' and cancel_reason = 'PAYMENT_TIMEOUT'")
                        .query(int.class)
                        .single())
                .isEqualTo(OVERDUE_ORDERS);
    }

    /** The orders keep their permits for as long as the first one's commit is intercepted, up to their own timeout. */
    private DatabaseFaultProxy.InterceptedCommit exhaustOrderPermits(TestProduct item) throws IOException {
        var commit = firstProxy.interceptNextCommit();
        while (pendingOrders.size() < PERMIT_COUNT) {
            pendingOrders.add(new RawHttpConnection(firstInstance));
            pendingOrders.getLast().sendOrder(TestOrderRequest.of(item));
        }
        commit.awaitArrival();
        LatencyLimit.waitUntil(
                "every permit to be taken",
                () -> firstInstance
                                .createStorefrontClient()
                                .get("/orders?customerId=none")
                                .status()
                        == 503);
        return commit;
    }

    @AfterEach
    void closeConnections() throws IOException {
        for (RawHttpConnection connection : pendingOrders) {
            connection.close();
        }
    }

    private List<JsonNode> placeThreeOrders(TestProduct item) {
        return ConcurrentRunner.runConcurrently(
                3, n -> sendOrder(firstInstance, TestOrderRequest.of(item)).expectStatus(201));
    }

    /** The second instance is suspended for the timeout, so that it cannot do the overloaded instance's work. */
    private void assertNotStarved(List<JsonNode> orders) {
        RESPONSE_LIMIT.assertMet(
                "A payment under overload",
                () -> verifier.recordResponse(firstInstance.createShopFixture().payOrder(orders.get(0)))
                        .expectStatus(200));
        RESPONSE_LIMIT.assertMet(
                "A cancel under overload",
                () -> verifier.recordResponse(firstInstance.createShopFixture().cancelOrder(orders.get(1)))
                        .expectStatus(200));
        secondInstance.suspend();
        try {
            database.createJdbcClient()
                    .sql("update orders set expires_at = created_at where id = ?")
                    .param(JdbcSupport.toBytes(UUID.fromString(ShopApiFixture.getId(orders.get(2)))))
                    .update();
            RESPONSE_LIMIT.assertMet(
                    "A timeout under overload", () -> LatencyLimit.waitUntil("the timeout", () -> !isAnyOverdue()));
        } finally {
            secondInstance.resume();
        }
    }

    private static boolean isAnyOverdue() {
        return database.createJdbcClient()
                .sql("select 1 from orders where status = 'PENDING_PAYMENT' and expires_at < utc_timestamp(3) limit 1")
                .query(int.class)
                .optional()
                .isPresent();
    }

    /** In one transaction, so that they all fall due at its commit. Each holds a unit of one of the products. */
    private static void seedOverdueOrders(List<TestProduct> items) throws SQLException {
        String products =
                JdbcSupport.joinIds(items.stream().map(TestProduct::id).toList());
        int ordersPerProduct = OVERDUE_ORDERS / items.size();
        String numbers = IntStream.range(0, ordersPerProduct)
                .mapToObj(n -> "select " + n + " n")
                .collect(joining(" union all "));
        String source = " from (" + numbers + ") numbers, products p where p.id in (" + products + ") order by n, p.id";
        String id = "unhex(concat(lpad(hex(n), 16, '0'), lpad(hex(p.id), 16, '0')))";
        try (Connection lockConnection = database.connect();
                Statement sql = lockConnection.createStatement()) {
            lockConnection.setAutoCommit(false);
            sql.execute("""
                    insert into orders (id, key_hash, request_hash, customer_id, reference, total, created_at, status,
                                        expires_at, refunded, version)
                    select %1$s, %1$s, %1$s, concat('late-', n, '-', p.id), 'backlog', price, utc_timestamp(3),
                           'PENDING_PAYMENT', utc_timestamp(3), 0, 1""".formatted(id) + source);
            sql.execute("""
                    insert into order_lines (order_id, line_no, product_id, location, sku, name, unit_price, quantity)
                    select %s, 0, p.id, 'main', sku, name, price, 1""".formatted(id) + source);
            sql.execute("""
                    update inventory set available = available - %1$d, reserved = reserved + %1$d, version = version + 1
                    where product_id in (%2$s)""".formatted(ordersPerProduct, products));
            lockConnection.commit();
        }
    }
}
