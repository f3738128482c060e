package dev.holdfast.event.webhook;

import static dev.holdfast.support.ShopApiFixture.getId;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.event.AbstractWebhookTest;
import dev.holdfast.event.FailedDeliveryFixture;
import dev.holdfast.event.FeedReader;
import dev.holdfast.event.WebhookReceiver;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ConcurrentDeliveryTest extends AbstractWebhookTest {
    @Test
    void aSaleIsDeliveredConcurrentlyAndOnceInTheOrderOfEachKey() {
        TestProduct mug = shop.createProduct(1_000);
        var release = new CountDownLatch(1);
        Set<String> inFlightOrderIds = ConcurrentHashMap.newKeySet();
        Set<String> overlappingOrderIds = ConcurrentHashMap.newKeySet();
        receiver.respondWithStatusOf(call -> {
            String orderId = getOrderId(call);
            if (!inFlightOrderIds.add(orderId)) {
                overlappingOrderIds.add(orderId);
            }
            do {
                LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
            } while (release.getCount() > 0 && !Thread.currentThread().isInterrupted());
            inFlightOrderIds.remove(orderId);
            return 204;
        });
        JsonNode webhook = registerOrderWebhook();
        var feed = FeedReader.openAtEnd(admin);
        ConcurrentRunner.runConcurrently(100, _ -> shop.placePaidOrder(mug.withQuantity(1)));

        await().during(Duration.ofMillis(300)).until(() -> inFlightOrderIds.size() == 64);
        release.countDown();
        ConcurrentRunner.runConcurrently(100, _ -> shop.placePaidOrder(mug.withQuantity(1)));
        awaitCaughtUp(webhook);

        List<JsonNode> expected = feed.readEvents().stream()
                .filter(event -> event.get("type").asString().matches("order.(placed|paid)"))
                .toList();
        assertThat(expected).hasSize(400);
        assertThat(overlappingOrderIds).isEmpty();
        assertThat(WebhookReceiver.groupIdsByKey(receiver.getCalls().stream()
                        .map(WebhookReceiver.Call::json)
                        .toList()))
                .isEqualTo(WebhookReceiver.groupIdsByKey(expected));
    }

    @Test
    void aRejectedEventDelaysOnlyItsOrderUntilItIsAFailedDeliveryAndCanBeResent() {
        TestProduct mug = shop.createProduct(9);
        String customerId = ShopApiFixture.createUniqueName("rejected");
        receiver.respondWithStatusOf(
                call -> call.body().contains(customerId) && call.body().contains("order.placed") ? 400 : 204);
        JsonNode webhook = registerOrderWebhook();
        JsonNode rejected = shop.placeOrderWith(mug.withQuantity(1), "customerId", customerId);
        shop.payOrder(rejected).expectStatus(200);
        receiver.awaitCalls(1);

        JsonNode other = shop.placePaidOrder(mug.withQuantity(1));

        await().until(() -> getEventTypes(other).equals(List.of("order.placed", "order.paid")));
        assertThat(getEventTypes(rejected)).containsOnly("order.placed");

        FailedDeliveryFixture.awaitFailedDelivery(admin, clock, webhook);
        awaitCaughtUp(webhook);
        assertThat(getEventTypes(rejected))
                .hasSize(9)
                .containsOnlyOnce("order.paid")
                .endsWith("order.paid");
        String listPath = getPath(webhook) + "/failed-deliveries";
        JsonNode failed = admin.listAll(listPath).getFirst();
        assertThat(failed.get("key").asString()).isEqualTo(getId(rejected));
        assertThat(failed.get("attempts").asInt()).isEqualTo(8);
        assertThat(failed.get("lastError").asString()).isEqualTo("HTTP 400");

        String retryPath = listPath + "/" + failed.get("eventId").asString() + "/retry";
        admin.post(retryPath).expectStatus(200);
        await().until(
                        () -> admin.listAll(listPath).getFirst(),
                        again -> again.get("attempts").asInt() == 9
                                && again.get("nextAttemptAt").isNull());
        receiver.respondWith(204);
        admin.post(retryPath).expectStatus(200);

        await().until(() -> admin.listAll(listPath).isEmpty());
        assertThat(receiver.getCalls().getLast().body())
                .isEqualTo(receiver.getCalls().getFirst().body());
        admin.post(retryPath).expectProblem(404, "NOT_FOUND");
        admin.post(listPath + "/malformed/retry").expectProblem(404, "NOT_FOUND");
    }

    @Test
    void aCallInFlightDelaysNeitherOtherKeysNorAResend() {
        JsonNode webhook = registerWebhook(receiver);
        createFailedDelivery(webhook);
        String listPath = getPath(webhook) + "/failed-deliveries";
        String eventId = admin.listAll(listPath).getFirst().get("eventId").asString();
        int callCount = receiver.getCalls().size();
        var release = new CountDownLatch(1);
        receiver.respondAfterDelay(release);
        TestProduct slow = shop.createProduct(1);
        receiver.awaitCalls(callCount + 1);
        receiver.respondWith(204);

        TestProduct later = shop.createProduct(1);
        admin.post(listPath + "/" + eventId + "/retry").expectStatus(200);

        await().until(() -> receiver.getSkus().contains(later.sku())
                && admin.listAll(listPath).isEmpty());
        release.countDown();
        awaitCaughtUp(webhook);
        assertThat(receiver.getSkus()).containsOnlyOnce(slow.sku(), later.sku());
    }

    private JsonNode registerOrderWebhook() {
        return admin.post(
                        "/admin/webhooks",
                        Map.of("url", receiver.getUrl(), "types", List.of("order.placed", "order.paid")))
                .expectStatus(201);
    }

    private List<String> getEventTypes(JsonNode order) {
        return receiver.getCalls().stream()
                .filter(call -> getOrderId(call).equals(getId(order)))
                .map(call -> call.json().get("type").asString())
                .toList();
    }

    private static String getOrderId(WebhookReceiver.Call call) {
        return call.json().at("/data/orderId").asString();
    }
}
