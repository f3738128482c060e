package dev.holdfast.event.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.event.AbstractWebhookTest;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.JsonNode;

class LeasesTest extends AbstractWebhookTest {
    @Autowired
    private SubscriptionRepository subscriptions;

    @Autowired
    private DeliveryChannel channel;

    @Test
    void whileOneInstanceIsDeliveringNoOtherDoes() {
        var accept = new CountDownLatch(1);
        receiver.respondAfterDelay(accept);
        JsonNode webhook = registerWebhook(receiver);
        TestProduct mug = shop.createProduct(1);
        receiver.awaitCalls(1);

        channel.deliverPendingEvents(getWebhookId(webhook), () -> false);

        accept.countDown();
        awaitCaughtUp(webhook);
        assertThat(receiver.getSkus()).containsExactly(mug.sku());
    }

    @Test
    void instancesThatCompeteDeliverEachEventOnce() {
        JsonNode webhook = registerWebhook(receiver);
        var skus = new ArrayList<String>();

        ConcurrentRunner.runConcurrently(4, n -> {
            for (int i = 0; i < 25; i++) {
                if (n == 0) {
                    skus.add(shop.createProduct(1).sku());
                }
                admin.get("/admin/events?limit=1").expectStatus(200);
                channel.deliverPendingEvents(getWebhookId(webhook), () -> false);
            }
            return n;
        });

        awaitCaughtUp(webhook);
        assertThat(receiver.getSkus()).containsExactlyInAnyOrderElementsOf(skus);
    }

    @Test
    void anotherInstanceTakesOverFromASuspendedOne() {
        JsonNode webhook = registerWebhook(receiver);
        UUID lease = UUID.randomUUID();
        Subscription suspended = await().until(
                        () -> subscriptions.acquireLease(getWebhookId(webhook), lease, Duration.ofMinutes(1)),
                        Optional::isPresent)
                .orElseThrow();
        TestProduct mug = shop.createProduct(1);

        clock.advance(Duration.ofMinutes(1));
        awaitCaughtUp(webhook);
        subscriptions.saveProgress(suspended, lease, true);

        assertThat(receiver.getSkus()).containsExactly(mug.sku());
        assertThat(subscriptions.findById(getWebhookId(webhook)).orElseThrow().deliveredThrough())
                .isGreaterThan(suspended.deliveredThrough());
    }

    private static UUID getWebhookId(JsonNode webhook) {
        return UUID.fromString(ShopApiFixture.getId(webhook));
    }
}
