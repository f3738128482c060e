package dev.holdfast.inventory.strategy;

import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.HoldfastApplication;
import dev.holdfast.inventory.StockQueryService;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.EnabledIfServersAvailable;
import dev.holdfast.support.PortAllocator;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.ShutdownHooks;
import dev.holdfast.support.StockLevelSnapshot;
import dev.holdfast.support.TestApiKeys;
import dev.holdfast.support.TestInfrastructure;
import dev.holdfast.support.TestProduct;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/**
 * One contract for every strategy. All serve one database, and a batch size of 1 makes a single instance's transactions
 * contend. Figures are read through another strategy's instance than the one that sold.
 */
@EnabledIfServersAvailable
class ConcurrencyStrategyTest {
    private static final String EAST = "east";
    private static final Map<String, ConfigurableApplicationContext> INSTANCES = new LinkedHashMap<>();

    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @MethodSource("contenders")
    @interface OnEachStrategy {}

    static List<String> contenders() {
        return List.of(
                "redis-lock 1",
                "optimistic 1",
                "pessimistic 1",
                "conditional 1",
                "conditional 500",
                "unit-pool 1",
                "unit-pool 500");
    }

    @BeforeAll
    static void startInstances() {
        Map<String, String> shop = TestInfrastructure.createShopSettings();
        for (String contender : contenders()) {
            String[] parts = contender.split(" ", 2);
            INSTANCES.put(
                    contender,
                    startInstance(shop, "--holdfast.strategy=" + parts[0], "--holdfast.batch-size=" + parts[1]));
        }
        getVerificationShop()
                .admin()
                .post("/admin/locations", Map.of("code", EAST, "name", "East", "priority", 5, "active", true))
                .expectStatus(201);
    }

    @AfterAll
    static void stopInstances() {
        INSTANCES.values().forEach(ConfigurableApplicationContext::close);
    }

    @AfterEach
    void assertNoStockDrift() {
        assertThat(getVerificationShop()
                        .admin()
                        .post("/admin/reconciliations")
                        .expectStatus(200)
                        .required("drifts"))
                .isEmpty();
    }

    @OnEachStrategy
    void sellsEveryUnitOnceAndPublishesLowAndOutOfStockEvents(String contender) {
        ShopApiFixture shop = getShop(contender);
        TestProduct item = shop.createProduct(Map.of("stock", 80, "lowStockAt", 10));

        var responses = ConcurrentRunner.runConcurrently(100, n -> shop.sendOrder(item.withQuantity(1)));

        assertThat(ConcurrentRunner.countOutcomes(responses)).isEqualTo(Map.of("201", 80L, "409 OUT_OF_STOCK", 20L));
        getVerificationShop().assertStock(item, 0, 80, 0);
        assertThat(listStockEvents(item)).containsExactly("stock.changed", "stock.low", "stock.sold_out");
    }

    @OnEachStrategy
    void multiProductOrdersPaymentsAndCancelsInAnyOrderAllFinish(String contender) {
        ShopApiFixture shop = getShop(contender);
        List<TestProduct> pair = List.of(shop.createProduct(500), shop.createProduct(500));

        ConcurrentRunner.runConcurrently(30, n -> {
            JsonNode order = shop.placeOrder(
                    pair.get(n % 2).withQuantity(2), pair.get(1 - n % 2).withQuantity(2));
            return switch (n % 3) {
                case 0 -> shop.cancelOrder(order).expectStatus(200);
                case 1 -> shop.payOrder(order).expectStatus(200);
                default -> order;
            };
        });

        for (TestProduct item : pair) {
            getVerificationShop().assertStock(item, 460, 20, 20);
            assertThat(getVerificationShop()
                            .storefront()
                            .get(item.getPath())
                            .expectStatus(200)
                            .get("stock")
                            .asLong())
                    .isEqualTo(460);
        }
    }

    @OnEachStrategy
    void aPurchaseLimitAndAnIdempotencyKeyBothHold(String contender) {
        ShopApiFixture shop = getShop(contender);
        TestProduct item = shop.createProduct(Map.of("stock", 500, "limitPerCustomer", 3));
        var body = ShopApiFixture.createOrderBody(item.withQuantity(1));

        var repeats = ConcurrentRunner.runConcurrently(
                10,
                n -> shop.storefront()
                        .withIdempotencyKey("once")
                        .post("/orders", body)
                        .expectStatus(201));
        var others = ConcurrentRunner.runConcurrently(10, n -> shop.storefront().post("/orders", body));

        assertThat(repeats.stream().map(ShopApiFixture::getId).distinct()).hasSize(1);
        assertThat(ConcurrentRunner.countOutcomes(others)).isEqualTo(Map.of("201", 2L, "409 PURCHASE_LIMIT", 8L));
        getVerificationShop().assertStock(item, 497, 3, 0);
    }

    @OnEachStrategy
    void shortagesCountsAndLargeOrdersReadTheExactLevel(String contender) {
        ShopApiFixture shop = getShop(contender);
        TestProduct item = shop.createProduct(5_000);
        shop.placeOrder(item.withQuantity(1));

        JsonNode rejection = shop.sendOrder(item.withQuantity(5_000)).expectProblem(409, "OUT_OF_STOCK");
        assertThat(rejection.requiredAt("/shortages/0/available").asLong()).isEqualTo(4_999);
        shop.placeOrder(item.withQuantity(1));
        shop.placeOrder(item.withQuantity(3_000));
        shop.placeOrder(item.withQuantity(1));
        JsonNode counted = shop.admin()
                .post("/admin/stock/counts", Map.of("sku", item.sku(), "onHand", 3_010, "location", "main"))
                .expectStatus(201);

        assertThat(StockLevelSnapshot.of(counted)).isEqualTo(new StockLevelSnapshot(7, 3_003, 0));
    }

    @OnEachStrategy
    void switchingFromTheUnitPoolLosesNoUnit(String contender) {
        ShopApiFixture before = getShop("unit-pool 1");
        TestProduct item = before.createProduct(50);
        before.placeOrder(item.withQuantity(1));
        assertThat(countPooledUnits(item)).isPositive();

        getShop(contender).placeOrder(item.withQuantity(49));

        assertThat(countPooledUnits(item)).isZero();
        getVerificationShop().assertStock(item, 0, 50, 0);
    }

    @OnEachStrategy
    void exchangesAndNewOrdersShareTheLastUnits(String contender) {
        ShopApiFixture shop = getShop(contender);
        TestProduct small = shop.createProduct(100);
        TestProduct large = shop.createProduct(7);
        shop.placeOrder(large.withQuantity(1));
        List<JsonNode> orders = Stream.generate(() -> shop.placePaidOrder(small.withQuantity(1)))
                .limit(6)
                .toList();
        var exchange = Map.of(
                "items", List.of(withField(small.withQuantity(1), "replacementSku", large.sku())), "restock", true);

        var responses = ConcurrentRunner.runConcurrently(
                12,
                n -> n < 6
                        ? shop.postToOrder(orders.get(n), "exchanges", exchange)
                        : shop.sendOrder(large.withQuantity(1)));

        assertThat(ConcurrentRunner.countOutcomes(responses)).isEqualTo(Map.of("201", 6L, "409 OUT_OF_STOCK", 6L));
        long exchanged = ConcurrentRunner.countOutcomes(responses.subList(0, 6)).getOrDefault("201", 0L);
        getVerificationShop().assertStock(large, 0, 7 - exchanged, exchanged);
        getVerificationShop().assertStock(small, 94 + exchanged, 0, 6 - exchanged);
    }

    @OnEachStrategy
    void twoInstancesNeverShipRefundOrApplyAPaymentTwice(String contender) {
        List<ShopApiFixture> shops = List.of(getShop(contender), getVerificationShop());
        TestProduct item = shops.getFirst().createProduct(100);
        List<JsonNode> orders = Stream.generate(() -> shops.getFirst().placeOrder(item.withQuantity(3)))
                .limit(4)
                .toList();

        var payments =
                ConcurrentRunner.runConcurrently(4, n -> shops.get(n % 2).payPart(orders.get(n), item.sku(), 3_600));
        assertThat(ConcurrentRunner.countOutcomes(payments))
                .isEqualTo(Map.of("200", 1L, "409 PAYMENT_REFERENCE_IN_USE", 3L));

        JsonNode paid = payments.stream()
                .filter(response -> response.status() == 200)
                .findAny()
                .orElseThrow()
                .parseJson();
        var changes = ConcurrentRunner.runConcurrently(
                12,
                n -> n < 6
                        ? shops.get(n % 2)
                                .postToOrder(paid, "shipments", Map.of("items", List.of(item.withQuantity(1))))
                        : shops.get(n % 2).postToOrder(paid, "refunds", Map.of("amount", 1_200, "reason", "GOODWILL")));

        assertThat(ConcurrentRunner.countOutcomes(changes)).isEqualTo(Map.of("201", 6L, "409 MORE_THAN_ORDERED", 6L));
        assertThat(getVerificationShop().reloadOrder(paid).required("shipments"))
                .hasSize(3);
        getVerificationShop().assertStock(item, 88, 9, 0);
    }

    @OnEachStrategy
    void reallocationsNeverTakeMoreThanTheTargetHas(String contender) {
        ShopApiFixture shop = getShop(contender);
        TestProduct item = shop.createProduct(100);
        shop.admin()
                .post("/admin/stock/receipts", withField(item.withQuantity(4), "location", EAST))
                .expectStatus(201);
        shop.placeOrderWith(item.withQuantity(1), "location", EAST);
        List<JsonNode> orders = Stream.generate(() -> shop.placePaidOrder(item.withQuantity(1)))
                .limit(6)
                .toList();

        var responses = ConcurrentRunner.runConcurrently(
                6,
                n -> shop.postToOrder(
                        orders.get(n),
                        "reallocations",
                        Map.of("items", List.of(item.withQuantity(1)), "from", "main", "to", EAST)));

        assertThat(ConcurrentRunner.countOutcomes(responses)).isEqualTo(Map.of("201", 3L, "409 OUT_OF_STOCK", 3L));
        getVerificationShop().assertStock(item, 97, 1, 6);
    }

    @OnEachStrategy
    void aBundleAndItsComponentsNeverOversellTogether(String contender) {
        List<ShopApiFixture> shops = List.of(getShop(contender), getVerificationShop());
        TestProduct cup = shops.getFirst().createProduct(40);
        TestProduct pot = shops.getFirst().createProduct(100);
        TestProduct set = shops.getFirst().createBundle(cup.withQuantity(2), pot.withQuantity(1));

        var responses = ConcurrentRunner.runConcurrently(
                32, n -> shops.get(n % 2).sendOrder(n < 16 ? set.withQuantity(1) : cup.withQuantity(2)));

        assertThat(ConcurrentRunner.countOutcomes(responses)).isEqualTo(Map.of("201", 20L, "409 OUT_OF_STOCK", 12L));
        long setCount = ConcurrentRunner.countOutcomes(responses.subList(0, 16)).get("201");
        assertThat(getVerificationShop().getLevels(cup)).isEqualTo(new StockLevelSnapshot(0, 40, 0));
        assertThat(getVerificationShop().getLevels(pot)).isEqualTo(new StockLevelSnapshot(100 - setCount, setCount, 0));
        assertThat(listStockEvents(set)).containsExactly("stock.sold_out");
    }

    @OnEachStrategy
    void theBackorderLimitAndTheSafetyStockHold(String contender) {
        List<ShopApiFixture> shops = List.of(getShop(contender), getVerificationShop());
        TestProduct item = shops.getFirst().createProduct(Map.of("stock", 15, "backorderLimit", 8));
        shops.getFirst()
                .admin()
                .put("/admin/stock/" + item.id() + "/locations/main", Map.of("safetyStock", 3))
                .expectStatus(200);

        var responses =
                ConcurrentRunner.runConcurrently(30, n -> shops.get(n % 2).sendOrder(item.withQuantity(1)));

        assertThat(ConcurrentRunner.countOutcomes(responses)).isEqualTo(Map.of("201", 20L, "409 OUT_OF_STOCK", 10L));
        assertThat(getVerificationShop().getStockFigure(item, "backordered")).isEqualTo(8);
        getVerificationShop().assertStock(item, 3, 12, 0);
    }

    @OnEachStrategy
    void aNewOrderNeverTakesAUnitAheadOfABackorder(String contender) {
        ShopApiFixture shop = getShop(contender);
        TestProduct item = shop.createProduct(Map.of("backorderLimit", 100));
        List<JsonNode> waiting = Stream.generate(() -> shop.placeOrder(item.withQuantity(1)))
                .limit(8)
                .toList();

        ConcurrentRunner.runConcurrently(24, n -> switch (n % 4) {
            case 0 -> getVerificationShop().receiveStock(item, 1, "main");
            case 1 ->
                shop.storefront()
                        .post(
                                "/orders",
                                withField(ShopApiFixture.createOrderBody(item.withQuantity(1)), "location", "main"))
                        .expectProblem(409, "OUT_OF_STOCK");
            default -> shop.placeOrder(item.withQuantity(1));
        });
        shop.awaitBackordered(item, 14);

        assertThat(waiting)
                .map(order -> shop.reloadOrder(order)
                        .requiredAt("/items/0/backordered")
                        .asInt())
                .containsExactly(0, 0, 0, 0, 0, 0, 1, 1);
        getVerificationShop().assertStock(item, 0, 6, 0);
    }

    @Test
    void aPoolIsNotCountedAmongTheUnitsOnHold() {
        StockQueryService levels = INSTANCES.get("unit-pool 1").getBean(StockQueryService.class);
        TestProduct item = getVerificationShop().createProduct(500);
        long before = levels.getSummary(0).onHold();

        getShop("unit-pool 1").placeOrder(item.withQuantity(2));

        assertThat(countPooledUnits(item)).isPositive();
        assertThat(levels.getSummary(0).onHold()).isEqualTo(before + 2);
    }

    @Test
    void instancesWithDifferentStrategiesSellEachUnitOnce() {
        TestProduct item = getVerificationShop().createProduct(150);
        // Unbounded concurrency would overload an emulated database and cause 503 responses.
        var concurrencyPermits = new Semaphore(Math.max(contenders().size(), 210 / TestInfrastructure.TIMEOUT_SCALE));

        var responses = ConcurrentRunner.runConcurrently(210, n -> {
            concurrencyPermits.acquire();
            try {
                return getShop(contenders().get(n % contenders().size())).sendOrder(item.withQuantity(1));
            } finally {
                concurrencyPermits.release();
            }
        });

        assertThat(ConcurrentRunner.countOutcomes(responses)).isEqualTo(Map.of("201", 150L, "409 OUT_OF_STOCK", 60L));
        getVerificationShop().assertStock(item, 0, 150, 0);
    }

    @Test
    void thePoolOfADeletedStockRowIsNotSoldTwice() {
        ShopApiFixture shop = getShop("unit-pool 1");
        TestProduct item = shop.createProduct(50);
        shop.placeOrder(item.withQuantity(1));
        getJdbcClient()
                .sql("delete from inventory where product_id = ?")
                .param(item.id())
                .update();
        shop.admin().post("/admin/reconciliations", Map.of("repair", true)).expectStatus(200);

        assertThat(ConcurrentRunner.countOutcomes(
                        ConcurrentRunner.runConcurrently(60, n -> shop.sendOrder(item.withQuantity(1)))))
                .containsEntry("201", 49L);
    }

    @Test
    void theEmbeddedDatabaseRejectsTheUnitPool() {
        assertThatThrownBy(() -> startInstance(Map.of(), "--holdfast.strategy=unit-pool"))
                .hasStackTraceContaining("cannot serve unit-pool");
    }

    private static ConfigurableApplicationContext startInstance(Map<String, String> shop, String... extraSettings) {
        var settings = new HashMap<>(TestApiKeys.SETTINGS);
        settings.putAll(shop);
        settings.put("server.address", PortAllocator.LOOPBACK);
        settings.put("server.port", "0");
        // One for each unbatched worker from the start, since an emulated database is slow to connect.
        settings.put("spring.datasource.hikari.minimum-idle", "14");
        settings.put(
                "holdfast.data-dir",
                ShutdownHooks.createTemporaryDirectory("data").toString());
        return new SpringApplicationBuilder(HoldfastApplication.class)
                .run(Stream.concat(
                                settings.entrySet().stream().map(setting -> "--" + setting), Stream.of(extraSettings))
                        .toArray(String[]::new));
    }

    private static ShopApiFixture getShop(String contender) {
        ApiClient api = ApiClient.forPort(
                INSTANCES.get(contender).getEnvironment().getRequiredProperty("local.server.port", int.class));
        return new ShopApiFixture(api.withToken(TestApiKeys.STOREFRONT), api.withToken(TestApiKeys.ADMIN));
    }

    private static ShopApiFixture getVerificationShop() {
        return getShop("redis-lock 1");
    }

    private static JdbcClient getJdbcClient() {
        return INSTANCES.get("redis-lock 1").getBean(JdbcClient.class);
    }

    private static long countPooledUnits(TestProduct item) {
        return getJdbcClient()
                .sql("select count(*) from stock_units where product_id = ?")
                .param(item.id())
                .query(Long.class)
                .single();
    }

    private static List<String> listStockEvents(TestProduct item) {
        var types = new ArrayList<String>();
        JsonNode page =
                getVerificationShop().admin().get("/admin/events?limit=500").expectStatus(200);
        while (!page.required("items").isEmpty()) {
            page.get("items")
                    .valueStream()
                    .filter(event -> event.at("/data/productId").asLong(0) == item.id())
                    .map(event -> event.get("type").asString())
                    .filter(type -> type.startsWith("stock."))
                    .forEach(types::add);
            page = getVerificationShop()
                    .admin()
                    .get(
                            "/admin/events?limit=500&after={}",
                            page.get("nextCursor").asString())
                    .expectStatus(200);
        }
        return types;
    }
}
