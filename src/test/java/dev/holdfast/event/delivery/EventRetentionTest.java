package dev.holdfast.event.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.event.AbstractWebhookTest;
import dev.holdfast.event.FailedDeliveryFixture;
import dev.holdfast.event.FeedReader;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.JsonNode;

class EventRetentionTest extends AbstractWebhookTest {
    private static final Duration PAST_RETENTION = Duration.ofDays(8);

    @Autowired
    private EventRetentionJob retention;

    @Autowired
    private SubscriptionRepository subscriptions;

    @Autowired
    private MeterRegistry meters;

    @Test
    void oldEventsArePrunedAndACursorBeforeThemExpires() {
        var feed = FeedReader.openAtEnd(admin);
        String stale = feed.getCursor();
        TestProduct old = shop.createProduct(1);
        clock.advance(Duration.ofDays(6));
        assertThat(pruneAndReadFeed()).contains(old.sku());
        TestProduct recent = shop.createProduct(1);
        clock.advance(Duration.ofDays(2));

        assertThat(pruneAndReadFeed()).doesNotContain(old.sku()).contains(recent.sku());
        admin.get("/admin/events?after={}", stale).expectProblem(410, "CURSOR_EXPIRED");
    }

    @Test
    void anUpToDateReaderLosesNothingWhenItsLastEventIsPruned() {
        TestProduct old = shop.createProduct(1);
        var feed = FeedReader.openAtEnd(admin);
        clock.advance(PAST_RETENTION);
        feed.readEvents();

        assertThat(pruneAndReadFeed()).doesNotContain(old.sku());
        assertThat(feed.readEventsAbout(shop.createProduct(1))).isNotEmpty();
    }

    @Test
    void anUndeliveredEventIsKeptAndShowsAsLag() {
        var accept = new CountDownLatch(1);
        receiver.respondAfterDelay(accept);
        JsonNode webhook = registerWebhook(receiver);
        TestProduct mug = shop.createProduct(1);
        receiver.awaitCalls(1);
        clock.advance(PAST_RETENTION);

        assertThat(pruneAndReadFeed()).contains(mug.sku());
        await().untilAsserted(() ->
                assertThat(getOutboxLag("webhook")).isGreaterThanOrEqualTo((double) PAST_RETENTION.toSeconds()));

        accept.countDown();
        awaitCaughtUp(webhook);
        assertThat(pruneAndReadFeed()).doesNotContain(mug.sku());
        await().until(() -> getOutboxLag("webhook") == 0 && getOutboxLag("feed") == 0);
    }

    @Test
    void aDisabledWebhookRetainsNoEventsAndReportsMissedOnes() {
        receiver.respondWith(410);
        JsonNode webhook = registerWebhook(receiver);
        TestProduct missed = shop.createProduct(1);
        awaitStatus(webhook, "DISABLED");
        clock.advance(PAST_RETENTION);
        assertThat(pruneAndReadFeed()).doesNotContain(missed.sku());
        TestProduct kept = shop.createProduct(1);
        receiver.respondWith(204);

        admin.post(getPath(webhook) + "/enable").expectProblem(410, "CURSOR_EXPIRED");
        admin.post(getPath(webhook) + "/enable", Map.of("skipPruned", true)).expectStatus(200);

        awaitCaughtUp(webhook);
        assertThat(receiver.getSkus()).containsExactly(missed.sku(), kept.sku());
    }

    @Test
    void aFailedDeliveryKeepsItsEventForOneRetentionPeriodAfterItFailed() {
        String sku = ShopApiFixture.createUniqueName("rejected");
        receiver.respondWithStatusOf(call -> call.getSku().equals(sku) ? 400 : 204);
        JsonNode webhook = registerWebhook(receiver);
        shop.createProduct(Map.of("sku", sku));
        shop.createProduct(1);
        waitUntil(
                webhook,
                state -> receiver.getCalls().size() >= 2 && state.get("backlog").asLong() == 1);
        clock.advance(Duration.ofDays(2));
        FailedDeliveryFixture.awaitFailedDelivery(admin, clock, webhook);

        clock.advance(Duration.ofDays(6));
        assertThat(pruneAndReadFeed()).contains(sku);

        clock.advance(Duration.ofDays(2));
        assertThat(pruneAndReadFeed()).doesNotContain(sku);
        assertThat(admin.listAll(getPath(webhook) + "/failed-deliveries")).isEmpty();
    }

    @Test
    void aChannelThatNoInstanceServesAnyMoreStopsKeepingEvents() {
        UUID id = UUID.randomUUID();
        TestProduct mug = shop.createProduct(1);
        clock.advance(Duration.ofDays(6));
        subscriptions.insertIfAbsent(id, "elsewhere", 0);
        try {
            clock.advance(Duration.ofDays(2));
            assertThat(pruneAndReadFeed()).contains(mug.sku());

            clock.advance(PAST_RETENTION);
            assertThat(pruneAndReadFeed()).doesNotContain(mug.sku());
        } finally {
            subscriptions.deleteById(id);
        }
    }

    private String pruneAndReadFeed() {
        admin.get("/admin/events?limit=1").expectStatus(200);
        await().pollDelay(Duration.ZERO).until(() -> !retention.pruneEvents());
        return FeedReader.openAtStart(admin).readEvents().toString();
    }

    private double getOutboxLag(String reader) {
        return meters.get("holdfast.outbox.lag").tag("reader", reader).gauge().value();
    }
}
