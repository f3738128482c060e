package dev.holdfast.topology;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.MariaDbNode;
import dev.holdfast.support.PortAllocator;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** Three Galera nodes that all take writes, each with an instance of its own, and no Redis lock. */
@org.junit.jupiter.api.condition.EnabledIf(MariaDbNode.IS_INSTALLED)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class GaleraIT {
    private static final int OLD_ENTRY_COUNT = 5_000;

    private List<MariaDbNode> nodes;
    private List<ApplicationProcess> instances;
    private TestProduct itemWithOldEntries;

    @BeforeAll
    void startCluster() throws IOException {
        nodes = MariaDbNode.startGaleraCluster(3);
        nodes.getFirst().createSchema();
        instances = IntStream.range(0, 3).mapToObj(this::createInstance).toList();
        itemWithOldEntries = instances.getFirst().start().createShopFixture().createProduct(0);
        insertOldLedgerEntries();
        // Each runs the ledger's maintenance as it starts, on its own node.
        ApplicationProcess.startAll(instances.get(1), instances.get(2));
    }

    @AfterAll
    void stopCluster() {
        instances.forEach(ApplicationProcess::close);
        nodes.forEach(MariaDbNode::close);
    }

    @AfterEach
    void assertNoDrift() {
        assertThat(SaleAssertions.sendWithRetry(
                                () -> getInstance(0).createAdminClient().post("/admin/reconciliations"))
                        .expectStatus(200)
                        .required("drifts"))
                .isEmpty();
    }

    @Test
    @org.junit.jupiter.api.Order(1)
    void sellsEachUnitOnceAndShowsEachOrderOnEveryNode() {
        SaleAssertions.assertExactSale(instances, 40, _ -> {});
    }

    @Test
    @org.junit.jupiter.api.Order(2)
    void concurrentMaintenanceArchivesEachEntryOnce() {
        JdbcClient db = nodes.getFirst().getDatabase().createJdbcClient();
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(db.sql("select count(*) from ledger where product_id = ?")
                                .param(itemWithOldEntries.id())
                                .query(int.class)
                                .single())
                        .isZero());

        assertThat(db.sql("select balance from ledger_balances")
                        .query(int.class)
                        .single())
                .isEqualTo(OLD_ENTRY_COUNT);
        getInstance(1).createShopFixture().assertStock(itemWithOldEntries, OLD_ENTRY_COUNT, 0, 0);
    }

    @Test
    @org.junit.jupiter.api.Order(2)
    void purchaseLimitHoldsAcrossNodes() {
        String group = ShopApiFixture.createUniqueName("group");
        List<TestProduct> items = Stream.generate(() -> getInstance(0)
                        .createShopFixture()
                        .createProduct(Map.of("stock", 100, "limitPerCustomer", 2, "limitGroup", group)))
                .limit(3)
                .toList();
        for (int round = 0; round < 10; round++) {
            String customerId = ShopApiFixture.createUniqueName("customer");

            var responses = ConcurrentRunner.runConcurrently(
                    9,
                    n -> SaleAssertions.sendWithRetry(() -> getInstance(n)
                            .createStorefrontClient()
                            .withIdempotencyKey("key-" + n)
                            .post(
                                    "/orders",
                                    Map.of(
                                            "customerId",
                                            customerId,
                                            "items",
                                            List.of(items.get(n % 3).withQuantity(1))))));

            assertThat(ConcurrentRunner.countOutcomes(responses))
                    .isEqualTo(Map.of("201", 2L, "409 PURCHASE_LIMIT", 7L));
        }
    }

    @Test
    @org.junit.jupiter.api.Order(2)
    void feedKeepsCommitOrderAndIsTheSameOnEveryNode() {
        TestProduct item = getInstance(0).createShopFixture().createProduct(0);

        ConcurrentRunner.runConcurrently(6, n -> {
            for (int index = 0; index < 20; index++) {
                ApiClient admin = getInstance(n).createAdminClient().withIdempotencyKey("receipt-" + n + "-" + index);
                SaleAssertions.sendWithRetry(() -> admin.post("/admin/stock/receipts", item.withQuantity(1)))
                        .expectStatus(201);
            }
            return n;
        });

        await().untilAsserted(() -> assertThat(readFeed(getInstance(0)))
                .filteredOn(event -> event.get("type").asString().equals("stock.changed")
                        && event.at("/data/productId").asLong() == item.id())
                .extracting(event -> event.at("/data/stock").asInt())
                .isEqualTo(IntStream.rangeClosed(1, 120).boxed().toList()));
        assertThat(readFeed(getInstance(1))).isEqualTo(readFeed(getInstance(2)));
    }

    @Test
    @org.junit.jupiter.api.Order(2)
    void concurrentCategoryMovesNeverFormACycle() {
        for (int round = 0; round < 20; round++) {
            List<Long> ids = List.of(
                    getInstance(0).createShopFixture().createCategory("First", null),
                    getInstance(0).createShopFixture().createCategory("Second", null));

            var responses = ConcurrentRunner.runConcurrently(
                    2,
                    n -> SaleAssertions.sendWithRetry(() -> getInstance(n)
                            .createAdminClient()
                            .put(
                                    "/admin/categories/" + ids.get(n),
                                    Map.of("name", "Moved", "parentId", ids.get(1 - n)))));

            assertThat(ConcurrentRunner.countOutcomes(responses))
                    .isEqualTo(Map.of("200", 1L, "400 INVALID_REQUEST", 1L));
        }
    }

    @Test
    @org.junit.jupiter.api.Order(3)
    void nodeKilledDuringASaleLosesNoOrder() {
        SaleAssertions.assertExactSale(instances, 30, acceptedCount -> {
            if (acceptedCount == 100) {
                nodes.getLast().close();
            }
        });

        assertThat(getInstance(2).readLog())
                .contains("The database at 127.0.0.1:" + nodes.getFirst().getPort());
    }

    private ApplicationProcess getInstance(int index) {
        return instances.get(index % instances.size());
    }

    /** The URL lists every node, starting with the instance's own. */
    private ApplicationProcess createInstance(int index) {
        String hosts = IntStream.range(index, index + 3)
                .mapToObj(next ->
                        PortAllocator.LOOPBACK + ":" + nodes.get(next % 3).getPort())
                .collect(joining(","));
        return new ApplicationProcess()
                .withSetting("spring.datasource.url", "jdbc:mariadb:sequential://" + hosts + "/holdfast")
                .withSetting("spring.datasource.username", "shop")
                .withSetting("holdfast.ledger.retention", "1d");
    }

    private void insertOldLedgerEntries() {
        String idPrefix =
                "%012x".formatted(Instant.parse("2020-01-01T00:00:00Z").toEpochMilli());
        nodes.getFirst()
                .execute(
                        """
                insert into holdfast.ledger select unhex(concat('%s', lpad(hex(seq), 20, '0'))), '2020-01-01', %d, 'main', 1,
                    'RECEIPT', 1, null, 'admin', null from holdfast.seq_1_to_%d""".formatted(idPrefix, itemWithOldEntries.id(), OLD_ENTRY_COUNT),
                        "update holdfast.inventory set available = " + OLD_ENTRY_COUNT);
    }

    private static List<JsonNode> readFeed(ApplicationProcess instance) {
        var events = new ArrayList<JsonNode>();
        JsonNode page =
                instance.createAdminClient().get("/admin/events?limit=500").expectStatus(200);
        while (!page.required("items").isEmpty()) {
            page.get("items").forEach(events::add);
            page = instance.createAdminClient()
                    .get(
                            "/admin/events?limit=500&after={}",
                            page.get("nextCursor").asString())
                    .expectStatus(200);
        }
        return events;
    }
}
