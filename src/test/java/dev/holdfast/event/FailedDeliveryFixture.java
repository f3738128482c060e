package dev.holdfast.event;

import static org.awaitility.Awaitility.await;

import dev.holdfast.support.AdjustableClock;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Makes failed deliveries through the API, with the clock advanced past each backoff. */
public final class FailedDeliveryFixture {
    private FailedDeliveryFixture() {}

    /** Creates a product whose events the receiver rejects, and returns it once its event is a failed delivery. */
    public static TestProduct createFailedDelivery(
            ApiClient admin, ShopApiFixture shop, AdjustableClock clock, WebhookReceiver receiver, JsonNode webhook) {
        String sku = ShopApiFixture.createUniqueName("rejected");
        receiver.respondWithStatusOf(call -> call.getSku().equals(sku) ? 400 : 204);
        TestProduct rejected = shop.createProduct(Map.of("sku", sku));
        shop.createProduct(1);
        awaitFailedDelivery(admin, clock, webhook);
        return rejected;
    }

    public static void awaitFailedDelivery(ApiClient admin, AdjustableClock clock, JsonNode webhook) {
        await().atMost(Duration.ofSeconds(30)).until(() -> {
            JsonNode state = admin.get("/admin/webhooks/" + ShopApiFixture.getId(webhook))
                    .expectStatus(200);
            if (state.hasNonNull("nextAttemptAt")) {
                clock.advanceTo(Instant.parse(state.get("nextAttemptAt").asString()));
            }
            return state.required("failedDeliveryCount").asLong() > 0;
        });
    }
}
