package dev.holdfast.faultinjection;

import static dev.holdfast.support.ShopApiFixture.getId;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.event.FeedReader;
import dev.holdfast.event.WebhookReceiver;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class WebhookFaultIT extends AbstractFaultInjectionIT {
    @Test
    void deliveriesInterruptedByAnInstanceCrashAreRepeatedByAnotherInTheOrderOfEachKey() {
        // So that it is certain who delivers.
        secondInstance.kill();
        try (var receiver = new WebhookReceiver()) {
            ApiClient firstAdmin = firstInstance.createAdminClient();
            JsonNode webhook = firstAdmin
                    .post("/admin/webhooks", Map.of("url", receiver.getUrl(), "types", List.of("product.changed")))
                    .expectStatus(201);
            String webhookPath = "/admin/webhooks/" + getId(webhook);
            String startCursor = FeedReader.openAtEnd(firstAdmin).getCursor();

            // At the crash, one key is in backoff, one is in flight, and a later one is delivered and saved.
            String failingSku = ShopApiFixture.createUniqueName("failing");
            receiver.respondWithStatusOf(call -> call.getSku().equals(failingSku) ? 500 : 204);
            createAndRenameProduct(failingSku);
            receiver.awaitCalls(1);
            String interruptedSku = ShopApiFixture.createUniqueName("interrupted");
            receiver.respondWithStatusOf(call -> {
                while (call.getSku().equals(interruptedSku)
                        && !Thread.currentThread().isInterrupted()) {
                    LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
                }
                return call.getSku().equals(failingSku) ? 500 : 204;
            });
            createAndRenameProduct(interruptedSku);
            String deliveredSku = ShopApiFixture.createUniqueName("delivered");
            createAndRenameProduct(deliveredSku);
            LatencyLimit.waitUntil(
                    "the checkpoint",
                    () -> Collections.frequency(receiver.getSkus(), deliveredSku) == 2
                            && firstAdmin
                                            .get(webhookPath)
                                            .expectStatus(200)
                                            .get("backlog")
                                            .asLong()
                                    == 4);
            // And more keys than the concurrency limit are in flight or unread.
            int callCount = receiver.getCalls().size();
            receiver.respondAfterDelay(new CountDownLatch(1));
            ConcurrentRunner.runConcurrently(80, _ -> createAndRenameProduct(ShopApiFixture.createUniqueName("burst")));
            receiver.awaitCalls(callCount + 60);

            firstInstance.kill();
            int callCountAtCrash = receiver.getCalls().size();
            receiver.respondWith(204);
            secondInstance.start();
            TestProduct later = createProduct(1);

            ApiClient secondAdmin = secondInstance.createAdminClient();
            LatencyLimit.waitUntil(
                    "the takeover",
                    () -> receiver.getSkus().contains(later.sku())
                            && secondAdmin
                                            .get(webhookPath)
                                            .expectStatus(200)
                                            .get("backlog")
                                            .asLong()
                                    == 0);
            secondAdmin.delete(webhookPath).expectStatus(204);
            List<JsonNode> expected = new ArrayList<>();
            secondAdmin
                    .get("/admin/events?limit=500&after={}", startCursor)
                    .expectStatus(200)
                    .required("items")
                    .forEach(expected::add);
            expected.removeIf(event -> !event.get("type").asString().equals("product.changed")
                    || event.at("/data/sku").asString().equals(deliveredSku));
            assertThat(expected).hasSize(165);
            assertThat(WebhookReceiver.groupIdsByKey(receiver.getCalls().stream()
                            .skip(callCountAtCrash)
                            .map(WebhookReceiver.Call::json)
                            .toList()))
                    .isEqualTo(WebhookReceiver.groupIdsByKey(expected));
            sendOrder(secondInstance, TestOrderRequest.of(later)).expectStatus(201);
        }
    }

    /** Raises two events with one key. */
    private JsonNode createAndRenameProduct(String sku) {
        TestProduct product = firstInstance.createShopFixture().createProduct(Map.of("sku", sku));
        return firstInstance
                .createAdminClient()
                .patch(product.getAdminPath(), Map.of("name", "Renamed"))
                .expectStatus(200);
    }
}
