package dev.holdfast.product;

import static dev.holdfast.support.ConcurrentRunner.countOutcomes;
import static dev.holdfast.support.ShopApiFixture.createOrderBody;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.EnabledIfServersAvailable;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestInfrastructure;
import dev.holdfast.support.TestProduct;
import dev.holdfast.support.TestSchema;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Two JVMs on one database. Each of the three is in another time zone, and only one of the JVMs has Redis. */
@EnabledIfServersAvailable
class TwoInstancesTest {
    private static ApplicationProcess firstInstance;
    private static ApplicationProcess secondInstance;
    private static TestSchema database;

    @BeforeAll
    static void start() {
        database = TestInfrastructure.createSchema();
        firstInstance = new ApplicationProcess()
                .withSetting(database.getSettings())
                .withSetting(TestInfrastructure.getSharedRedis().getSettings())
                .withJvmOption("-Duser.timezone=Pacific/Kiritimati");
        secondInstance = new ApplicationProcess()
                .withSetting(database.getSettings())
                .withSetting("holdfast.payment-timeout", "1h")
                .withJvmOption("-Duser.timezone=Pacific/Honolulu");
        ApplicationProcess.startAll(firstInstance, secondInstance);
    }

    @AfterAll
    static void stop() {
        firstInstance.close();
        secondInstance.close();
    }

    @Test
    void instancesThatShareNoLockStillSellEachUnitOnce() {
        TestProduct mug = firstInstance.createShopFixture().createProduct(40);

        assertThat(countOutcomes(ConcurrentRunner.runConcurrently(
                        100, n -> selectInstance(n).createShopFixture().sendOrder(mug.withQuantity(1)))))
                .containsOnly(entry("201", 40L), entry("409 OUT_OF_STOCK", 60L));

        secondInstance.createShopFixture().assertStock(mug, 0, 40, 0);
    }

    @Test
    void aRetryOnTheOtherInstanceGetsTheSameOrder() {
        TestProduct mug = firstInstance.createShopFixture().createProduct(1);
        var body = createOrderBody(mug.withQuantity(1));

        List<JsonNode> orders = ConcurrentRunner.runConcurrently(
                20,
                n -> selectInstance(n)
                        .createStorefrontClient()
                        .withIdempotencyKey("once")
                        .post("/orders", body)
                        .expectStatus(201));

        assertThat(orders).containsOnly(orders.get(0));
        secondInstance.createShopFixture().assertStock(mug, 0, 1, 0);
    }

    @Test
    void aNotificationSentToBothInstancesSellsOnce() {
        TestProduct mug = firstInstance.createShopFixture().createProduct(1);
        JsonNode order = firstInstance.createShopFixture().placeOrder(mug.withQuantity(1));
        String reference = createUniqueName("payment");

        assertThat(countOutcomes(ConcurrentRunner.runConcurrently(
                        10, n -> selectInstance(n).createShopFixture().payOrder(order, reference))))
                .containsOnlyKeys("200");

        assertThat(secondInstance.createShopFixture().listLedger(mug)).containsExactly("RECEIPT 1", "SALE -1");
    }

    @Test
    void stockChangedOnOneInstanceIsVisibleImmediatelyOnTheOther() {
        TestProduct mug = firstInstance.createShopFixture().createProduct(3);
        assertThat(getStockField(secondInstance, mug, "stock")).isEqualTo(3);

        JsonNode order = firstInstance.createShopFixture().placeOrder(mug.withQuantity(3));
        assertThat(getStockField(secondInstance, mug, "stock")).isZero();

        firstInstance.createShopFixture().cancelOrder(order).expectStatus(200);
        assertThat(getStockField(secondInstance, mug, "stock")).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void anEditIsChargedImmediatelyAndEventuallyVisibleOnTheOtherInstance(int n) {
        ApplicationProcess editor = selectInstance(n);
        ApplicationProcess other = selectInstance(n + 1);
        TestProduct mug = editor.createShopFixture().createProduct(3);
        assertThat(getStockField(other, mug, "price")).isEqualTo(TestProduct.PRICE);
        other.createAnonymousClient().listAll("/categories");

        editor.createAdminClient()
                .patch(mug.getAdminPath(), Map.of("price", 900))
                .expectStatus(200);
        long category = editor.createShopFixture().createCategory("New", null);

        assertThat(other.createShopFixture()
                        .placeOrder(mug.withQuantity(1))
                        .get("total")
                        .asLong())
                .isEqualTo(900);
        other.createShopFixture().createProduct(Map.of("categoryId", category));
        await().untilAsserted(() -> {
            assertThat(getStockField(other, mug, "price")).isEqualTo(900);
            assertThat(other.createAnonymousClient().listAll("/categories"))
                    .extracting(ShopApiFixture::getId)
                    .contains("" + category);
        });
    }

    @Test
    void deadlinesMeanTheSameInEveryZone() {
        TestProduct mug = firstInstance.createShopFixture().createProduct(4);
        Instant before = Instant.now().minusMillis(1);
        List<JsonNode> unpaidOrders = List.of(
                firstInstance.createShopFixture().placeOrder(mug.withQuantity(1)),
                secondInstance.createShopFixture().placeOrder(mug.withQuantity(1)));

        ConcurrentRunner.runConcurrently(
                        2,
                        n -> selectInstance(n)
                                .createShopFixture()
                                .placeOrderWith(mug.withQuantity(1), "holdSeconds", 1))
                .forEach(firstInstance.createShopFixture()::awaitTimeout);

        secondInstance.createShopFixture().assertStock(mug, 2, 2, 0);
        assertThat(unpaidOrders).allSatisfy(order -> {
            assertThat(getTimestamp(order, "createdAt")).isBetween(before, Instant.now());
            assertThat(List.of(
                            firstInstance.createShopFixture().reloadOrder(order),
                            secondInstance.createShopFixture().reloadOrder(order)))
                    .containsOnly(order);
        });
        assertThat(database.createJdbcClient()
                        .sql("SELECT CAST(MAX(created_at) AS CHAR) FROM orders")
                        .query(String.class)
                        .single())
                .as("the time as it is stored")
                .satisfies(stored -> assertThat(Instant.parse(stored.replace(' ', 'T') + "Z"))
                        .isBetween(before, Instant.now()));
    }

    @Test
    void thePaymentTimeoutIsASetting() {
        JsonNode order = secondInstance
                .createShopFixture()
                .placeOrder(secondInstance.createShopFixture().createProduct(1).withQuantity(1));

        assertThat(Duration.between(getTimestamp(order, "createdAt"), getTimestamp(order, "expiresAt")))
                .hasHours(1);
    }

    @Test
    void twoTimeoutJobsReleaseEachOrderOnce() {
        TestProduct mug = firstInstance.createShopFixture().createProduct(60);
        firstInstance.createShopFixture().placeOrder(mug.withQuantity(10));

        ConcurrentRunner.runConcurrently(
                        50,
                        n -> selectInstance(n)
                                .createShopFixture()
                                .placeOrderWith(mug.withQuantity(1), "holdSeconds", 1))
                .forEach(secondInstance.createShopFixture()::awaitTimeout);

        firstInstance.createShopFixture().assertStock(mug, 50, 10, 0);
    }

    @Test
    void aDeadlineThatPassesWhileEveryInstanceIsDownIsMetAtTheNextStart() {
        TestProduct mug = firstInstance.createShopFixture().createProduct(1);
        JsonNode order = firstInstance.createShopFixture().placeOrderWith(mug.withQuantity(1), "holdSeconds", 3);
        firstInstance.kill();
        secondInstance.kill();
        await().until(() -> Instant.now().isAfter(getTimestamp(order, "expiresAt")));
        assertThat(queryReservedQuantity(mug)).isEqualTo(1);

        ApplicationProcess.startAll(firstInstance, secondInstance);

        // Polled through SQL, so that no HTTP request can trigger the release.
        await().until(() -> queryReservedQuantity(mug) == 0);
        secondInstance.createShopFixture().awaitTimeout(order);
        secondInstance.createShopFixture().assertStock(mug, 1, 0, 0);
    }

    private static ApplicationProcess selectInstance(int n) {
        return n % 2 == 0 ? firstInstance : secondInstance;
    }

    private static long getStockField(ApplicationProcess instance, TestProduct item, String field) {
        return instance.createAnonymousClient()
                .get(item.getPath())
                .expectStatus(200)
                .get(field)
                .asLong();
    }

    private static long queryReservedQuantity(TestProduct item) {
        return database.createJdbcClient()
                .sql("SELECT reserved FROM inventory WHERE product_id = ?")
                .param(item.id())
                .query(long.class)
                .single();
    }

    private static Instant getTimestamp(JsonNode order, String field) {
        return Instant.parse(order.required(field).asString());
    }
}
