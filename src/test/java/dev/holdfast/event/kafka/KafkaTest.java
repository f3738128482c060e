package dev.holdfast.event.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.event.FeedReader;
import dev.holdfast.event.WebhookReceiver;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.PortAllocator;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.kafka.test.EmbeddedKafkaKraftBroker;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A broker in this JVM, and the service in its own, on the embedded database and the real clock. */
class KafkaTest {
    private static final String TOPIC = "holdfast.events";
    private static final int PARTITIONS = 3;
    private static final Duration WAIT_TIMEOUT = Duration.ofSeconds(60);

    private static EmbeddedKafkaKraftBroker kafka;
    private static ApplicationProcess service;

    @BeforeAll
    static void start() {
        kafka = new EmbeddedKafkaKraftBroker(1, PARTITIONS, TOPIC);
        kafka.afterPropertiesSet();
        service = new ApplicationProcess()
                .withSetting("holdfast.kafka.brokers", kafka.getBrokersAsString())
                .withSetting("holdfast.kafka.timeout", "2s")
                .withSetting("holdfast.webhooks.allowed-networks", PortAllocator.LOOPBACK)
                .start();
    }

    @AfterAll
    static void stop() {
        service.close();
        kafka.destroy();
    }

    @Test
    void theTopicGetsEveryEventInOrderByKeyThroughAnOutage() {
        ShopApiFixture shop = service.createShopFixture();
        TestProduct mug = shop.createProduct(11);
        JsonNode order = shop.placeOrder(mug.withQuantity(1));
        assertTopicMatchesFeed();

        var broker = kafka.getCluster().brokers().values().iterator().next();
        broker.shutdown();
        broker.awaitShutdown();
        shop.payOrder(order).expectStatus(200);
        ConcurrentRunner.runConcurrently(10, n -> shop.placePaidOrder(mug.withQuantity(1)));
        await().atMost(WAIT_TIMEOUT).until(() -> service.readLog().contains("Delivery to kafka"));
        await().untilAsserted(() -> assertThat(getOutboxLag()).isPositive());
        broker.startup();
        shop.shipOrder(order).expectStatus(200);

        assertTopicMatchesFeed();
        await().atMost(WAIT_TIMEOUT).until(() -> getOutboxLag() == 0);
    }

    @Test
    void webhooksWorkWithKafkaAndPassStandardWebhooksVerification() throws Exception {
        try (var receiver = new WebhookReceiver()) {
            JsonNode webhook = service.createAdminClient()
                    .post("/admin/webhooks", Map.of("url", receiver.getUrl() + "?token=hush"))
                    .expectStatus(201);
            String secret = webhook.required("secret").asString();
            receiver.respondWith(410);
            service.createShopFixture().createProduct(1);

            var call = receiver.awaitCalls(1).get(0);
            new com.standardwebhooks.Webhook(secret)
                    .verify(
                            call.body(),
                            call.headers().map().entrySet().stream()
                                    .collect(toMap(
                                            header -> header.getKey().toLowerCase(Locale.ROOT), Map.Entry::getValue)));

            await().atMost(WAIT_TIMEOUT).until(() -> service.readLog().contains("is now disabled"));
            assertThat(service.readLog()).doesNotContain(secret, "hush");
            service.createAdminClient()
                    .delete("/admin/webhooks/" + ShopApiFixture.getId(webhook))
                    .expectStatus(204);
            assertThat(service.createAdminClient().listAll("/admin/webhooks")).isEmpty();
        }
    }

    /** Delivery is at least once, so a repeat is dropped, as a consumer would drop it. */
    private static void assertTopicMatchesFeed() {
        List<JsonNode> events =
                FeedReader.openAtStart(service.createAdminClient()).readEvents();
        var received = new LinkedHashSet<JsonNode>();
        Map<String, Object> config =
                Map.of("bootstrap.servers", kafka.getBrokersAsString(), "auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(IntStream.range(0, PARTITIONS)
                    .mapToObj(n -> new TopicPartition(TOPIC, n))
                    .toList());
            await().atMost(WAIT_TIMEOUT).pollInSameThread().until(() -> {
                consumer.poll(Duration.ofMillis(200)).forEach(record -> received.add(parseAndVerifyRecord(record)));
                return received.size() >= events.size();
            });
        }
        assertThat(received.stream().collect(groupingBy(KafkaTest::getPartitionKey)))
                .isNotEmpty()
                .isEqualTo(events.stream().collect(groupingBy(KafkaTest::getPartitionKey)));
    }

    private static JsonNode parseAndVerifyRecord(ConsumerRecord<String, String> record) {
        JsonNode event = JsonMapper.shared().readTree(record.value());
        assertThat(record.key()).isEqualTo(getPartitionKey(event));
        assertThat(record.headers().lastHeader("type").value())
                .asString(UTF_8)
                .isEqualTo(event.get("type").asString());
        return event;
    }

    private static String getPartitionKey(JsonNode event) {
        JsonNode data = event.get("data");
        return data.required(data.has("orderId") ? "orderId" : "productId").asString();
    }

    private static double getOutboxLag() {
        return service.createAdminClient()
                .withRootPath()
                .get("/actuator/prometheus")
                .body()
                .lines()
                .filter(line -> line.startsWith("holdfast_outbox_lag_seconds") && line.contains("kafka"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .findFirst()
                .orElseThrow();
    }
}
