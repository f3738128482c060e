package dev.holdfast.event;

import static org.awaitility.Awaitility.await;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;

/** For tests that register webhooks with the shared service, starting and ending without any. */
public abstract class AbstractWebhookTest extends AbstractIntegrationTest {
    protected final WebhookReceiver receiver = new WebhookReceiver();

    @BeforeEach
    @AfterEach
    protected void deleteWebhooks() {
        admin.listAll("/admin/webhooks")
                .forEach(webhook -> admin.delete(getPath(webhook)).expectStatus(204));
    }

    @AfterEach
    protected void stopReceiver() {
        receiver.close();
    }

    protected static String getPath(JsonNode webhook) {
        return "/admin/webhooks/" + ShopApiFixture.getId(webhook);
    }

    /** For product changes only, since other tests' orders keep timing out. */
    protected JsonNode registerWebhook(WebhookReceiver target) {
        return admin.post("/admin/webhooks", Map.of("url", target.getUrl(), "types", List.of("product.changed")))
                .expectStatus(201);
    }

    protected JsonNode awaitStatus(JsonNode webhook, String status) {
        return waitUntil(webhook, now -> ShopApiFixture.getStatus(now).equals(status));
    }

    protected JsonNode waitUntil(JsonNode webhook, Predicate<JsonNode> condition) {
        return await().atMost(Duration.ofSeconds(30))
                .until(() -> admin.get(getPath(webhook)).expectStatus(200), condition);
    }

    protected JsonNode awaitCaughtUp(JsonNode webhook) {
        // Reading the feed puts every committed event into the backlog.
        admin.get("/admin/events?limit=1").expectStatus(200);
        return waitUntil(webhook, now -> now.required("backlog").asLong() == 0);
    }

    /** Returns the product whose event failed. */
    protected TestProduct createFailedDelivery(JsonNode webhook) {
        return FailedDeliveryFixture.createFailedDelivery(admin, shop, clock, receiver, webhook);
    }
}
