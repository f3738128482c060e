package dev.holdfast.faultinjection;

import static dev.holdfast.support.ShopApiFixture.createOrderBody;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static dev.holdfast.support.ShopApiFixture.withField;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.event.FeedReader;
import dev.holdfast.order.queue.OrderRequestId;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.DatabaseDump;
import dev.holdfast.support.EnabledIfServersAvailable;
import dev.holdfast.support.FakeOidcProvider;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestApiKeys;
import dev.holdfast.support.TestInfrastructure;
import dev.holdfast.support.TestProduct;
import dev.holdfast.support.TestSchema;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.kafka.test.EmbeddedKafkaKraftBroker;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real broker, and an instance whose database is behind a fault proxy. Each request must get exactly one outcome. */
@EnabledIfServersAvailable
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class QueuedOrderIT {
    private static final String TOPIC = "holdfast.orders";
    private static final int PARTITION_COUNT = 4;
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final EmbeddedKafkaKraftBroker kafka =
            new EmbeddedKafkaKraftBroker(1, PARTITION_COUNT, TOPIC, "holdfast.events");
    private final TestSchema database = TestInfrastructure.createSchema();

    @AutoClose
    private DatabaseFaultProxy proxy;

    @AutoClose
    private ApplicationProcess instance;

    private ShopApiFixture shop;

    @BeforeAll
    void startServers() throws IOException {
        kafka.afterPropertiesSet();
        proxy = new DatabaseFaultProxy(database);
        instance = createInstance()
                .withSetting("spring.datasource.url", proxy.getUrl())
                .start();
        shop = instance.createShopFixture();
        String firstId = await().atMost(TIMEOUT)
                .ignoreExceptionsInstanceOf(AssertionError.class)
                .until(() -> queueOrder(shop.createProduct(1)), Objects::nonNull);
        awaitOutcome(firstId);
    }

    @AfterAll
    void stopBroker() {
        instance.kill();
        kafka.destroy();
    }

    @Test
    void theFirstRequestsGetTheUnitsAndARejectionIsFinalOnBothPaths() {
        TestProduct item = shop.createProduct(3);
        FeedReader feed = FeedReader.openAtEnd(shop.admin());
        List<Map<String, Object>> bodies = IntStream.range(0, 8)
                .mapToObj(n -> createOrderBody(
                        n % 2 == 0 ? item.withQuantity(1) : Map.of("productId", item.id(), "quantity", 1)))
                .toList();
        ApiClient direct = shop.storefront().withIdempotencyKey("key");

        List<String> ids = bodies.stream().map(body -> queueOrder(direct, body)).toList();

        assertThat(ids)
                .map(this::awaitOutcome)
                .map(ShopApiFixture::getStatus)
                .containsExactly(
                        "PLACED", "PLACED", "PLACED", "REJECTED", "REJECTED", "REJECTED", "REJECTED", "REJECTED");
        assertThat(awaitOutcome(ids.getLast()).at("/problem/code").asString()).isEqualTo("OUT_OF_STOCK");
        shop.receiveStock(item, 5, "main");
        assertThat(direct.post("/orders", bodies.getFirst()).expectStatus(201))
                .isEqualTo(awaitOutcome(ids.getFirst()).required("order"));
        direct.post("/orders", bodies.getLast()).expectProblem(409, "OUT_OF_STOCK");
        assertThat(queueOrder(direct, bodies.getLast())).isEqualTo(ids.getLast());
        awaitOutcome(queueOrder(item));
        shop.assertStock(item, 4, 4, 0);
        assertThat(FeedReader.getTypes(feed.readEvents()))
                .filteredOn("order.rejected"::equals)
                .hasSize(5);
    }

    @Test
    void aRaceOfBothPathsPlacesOneOrder() {
        TestProduct item = shop.createProduct(50);
        for (int round = 0; round < 10; round++) {
            Map<String, Object> body = createOrderBody(item.withQuantity(1));
            ApiClient caller = shop.storefront().withIdempotencyKey("key");

            List<String> ids = ConcurrentRunner.runConcurrently(
                    2,
                    n -> n == 0
                            ? getId(caller.post("/orders", body).expectStatus(201))
                            : getId(awaitOutcome(queueOrder(caller, body)).required("order")));

            assertThat(ids).containsOnly(ids.getFirst());
        }
        shop.assertStock(item, 40, 10, 0);
    }

    @Test
    void intakeDecidesAuthorizationAndWritesNoToken() {
        TestProduct item = shop.createProduct(0);
        String token = FakeOidcProvider.getSharedInstance().createToken("shopper-1");
        ApiClient shopper = instance.createAnonymousClient().withToken(token);
        Map<String, Object> body = Map.of("items", List.of(item.withQuantity(1)));

        shopper.withHeader("Prefer", "respond-async")
                .post("/orders", withField(body, "holdSeconds", 9))
                .expectProblem(403);
        String id = queueOrder(shopper, body);

        assertThat(shopper.get("/order-requests/" + getId(awaitOutcome(id)))
                        .expectStatus(200)
                        .required("status")
                        .asString())
                .isEqualTo("REJECTED");
        instance.createAnonymousClient()
                .withToken(FakeOidcProvider.getSharedInstance().createToken("shopper-2"))
                .get("/order-requests/" + id)
                .expectProblem(404);
        shopper.get("/order-requests/" + "0".repeat(40)).expectProblem(404);
        assertThat(readTopic())
                .anyMatch(value -> value.contains("shopper-1"))
                .noneMatch(value -> value.contains(token) || value.contains(TestApiKeys.STOREFRONT));
        shop.admin().post("/admin/customers/shopper-1/erase").expectStatus(200);
        assertThat(DatabaseDump.findTablesContaining(database.createJdbcClient(), "shopper-1"))
                .isEmpty();
    }

    @Test
    void recordsThatCannotBeReadDelayNothing() {
        TestProduct item = shop.createProduct(1);
        var key = new IdempotencyKey(UUID.randomUUID(), UUID.randomUUID());
        try (var producer = new KafkaProducer<>(
                Map.<String, Object>of("bootstrap.servers", kafka.getBrokersAsString()),
                new StringSerializer(),
                new StringSerializer())) {
            for (String value : new String[] {"not json", "{}", null}) {
                var record = new ProducerRecord<>(TOPIC, "" + item.id(), value);
                record.headers()
                        .add("request", JsonMapper.shared().writeValueAsBytes(Map.of("key", key, "customerId", "c-1")));
                var _ = producer.send(record);
            }
        }

        assertThat(getStatus(awaitOutcome(queueOrder(item)))).isEqualTo("PLACED");
        assertThat(awaitOutcome(OrderRequestId.format(key.keyHash()))
                        .at("/problem/code")
                        .asString())
                .isEqualTo("INTERNAL_ERROR");
        assertThat(shop.admin().withRootPath().get("/actuator/prometheus").body())
                .contains("holdfast_order_requests_unreadable_total 3.0", "holdfast_order_requests_wait_seconds_count");
    }

    @Test
    void aConsumerKilledInMidBatchAndARebalanceLoseAndRepeatNothing() {
        List<TestProduct> items =
                Stream.generate(() -> shop.createProduct(10)).limit(6).toList();
        List<String> ids = new ArrayList<>();
        try (ApplicationProcess other = createInstance()) {
            try (var commit = proxy.interceptNextCommit()) {
                ids.addAll(ConcurrentRunner.runConcurrently(
                        36,
                        n -> queueOrder(
                                shop.storefront(),
                                withField(
                                        createOrderBody(items.get(n % 6).withQuantity(1)),
                                        "customerId",
                                        TestOrderRequest.CUSTOMER_PREFIX + "killed" + n))));
                commit.awaitArrival();
                instance.kill();
            }
            ApplicationProcess.startAll(instance, other);
            ids.addAll(ConcurrentRunner.runConcurrently(36, n -> queueOrder(items.get(n % 6))));
            other.terminate();
            other.awaitExit();
        }

        assertThat(ids.stream().map(this::awaitOutcome).collect(groupingBy(ShopApiFixture::getStatus, counting())))
                .isEqualTo(Map.of("PLACED", 60L, "REJECTED", 12L));
        items.forEach(item -> shop.assertStock(item, 0, 10, 0));
    }

    @Test
    void intakeGoesOnWhileTheDatabaseIsDownAndALateRequestExpires() throws InterruptedException {
        TestProduct item = shop.createProduct(5);
        String waitingId;
        String expiringId;
        proxy.setRefusing(true);
        try {
            shop.sendOrder(item.withQuantity(1)).expectProblem(503);
            waitingId = queueOrder(item);
            expiringId =
                    queueOrder(shop.storefront(), withField(createOrderBody(item.withQuantity(1)), "holdSeconds", 1));
            Thread.sleep(Duration.ofMillis(1_200));
        } finally {
            proxy.setRefusing(false);
        }

        assertThat(getStatus(awaitOutcome(waitingId))).isEqualTo("PLACED");
        assertThat(awaitOutcome(expiringId).at("/problem/code").asString()).isEqualTo("REQUEST_EXPIRED");
        shop.assertStock(item, 4, 1, 0);
    }

    @Test
    void withoutKafkaQueuingIsBusyAndDirectOrdersGoOn() {
        TestProduct item = shop.createProduct(100);
        var broker = kafka.getCluster().brokers().values().iterator().next();
        broker.shutdown();
        broker.awaitShutdown();
        try {
            for (int attempt = 0; attempt < 3; attempt++) {
                shop.storefront()
                        .withHeader("Prefer", "respond-async")
                        .post("/orders", createOrderBody(item.withQuantity(1)))
                        .expectProblem(503, "BUSY");
            }
            shop.placeOrder(item.withQuantity(1));
        } finally {
            broker.startup();
        }

        awaitOutcome(await().atMost(TIMEOUT)
                .ignoreExceptionsInstanceOf(AssertionError.class)
                .until(() -> queueOrder(item), Objects::nonNull));
    }

    private ApplicationProcess createInstance() {
        return new ApplicationProcess()
                .withSetting(database.getSettings())
                .withSetting(FakeOidcProvider.getSharedInstance().getSettings())
                .withSetting("holdfast.kafka.brokers", kafka.getBrokersAsString())
                .withSetting("holdfast.kafka.order-topic", TOPIC);
    }

    private String queueOrder(TestProduct item) {
        return queueOrder(shop.storefront(), createOrderBody(item.withQuantity(1)));
    }

    private String queueOrder(ApiClient caller, Map<String, Object> body) {
        ApiResponse response =
                caller.withHeader("Prefer", "wait=1, Respond-Async").post("/orders", body);
        String id = getId(response.expectStatus(202));
        assertThat(response.getHeader("Location")).isEqualTo("/api/v1/order-requests/" + id);
        return id;
    }

    private JsonNode awaitOutcome(String id) {
        return await().pollDelay(Duration.ZERO)
                .atMost(TIMEOUT)
                .until(
                        () -> shop.storefront().get("/order-requests/" + id),
                        response -> response.status() == 200
                                && !getStatus(response.parseJson()).equals("QUEUED"))
                .parseJson();
    }

    private List<String> readTopic() {
        try (var consumer = new KafkaConsumer<>(
                Map.<String, Object>of(
                        "bootstrap.servers", kafka.getBrokersAsString(), "auto.offset.reset", "earliest"),
                new StringDeserializer(),
                new StringDeserializer())) {
            consumer.assign(IntStream.range(0, PARTITION_COUNT)
                    .mapToObj(partition -> new TopicPartition(TOPIC, partition))
                    .toList());
            List<String> values = new ArrayList<>();
            while (consumer.endOffsets(consumer.assignment()).entrySet().stream()
                    .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value() + record.headers()));
            }
            return values;
        }
    }
}
