package dev.holdfast.event.webhook;

import static dev.holdfast.support.ShopApiFixture.getStatus;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.event.AbstractWebhookTest;
import dev.holdfast.event.FeedReader;
import dev.holdfast.event.WebhookReceiver;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class WebhooksTest extends AbstractWebhookTest {
    @Test
    void aReceiverGetsTheEventsOfTheFeedSigned() throws Exception {
        shop.createProduct(1);
        JsonNode webhook =
                admin.post("/admin/webhooks", Map.of("url", receiver.getUrl())).expectStatus(201);
        var standard =
                new com.standardwebhooks.Webhook(webhook.required("secret").asString());
        var feed = FeedReader.openAtEnd(admin);
        JsonNode order =
                shop.placePaidOrder(shop.createProduct(Map.of("stock", 1, "sku", ShopApiFixture.createUniqueName("머그")))
                        .withQuantity(1));
        List<JsonNode> events = feed.readEvents();

        awaitCaughtUp(webhook);

        assertThat(events.toString()).contains(ShopApiFixture.getId(order));
        assertThat(receiver.getCalls())
                .map(WebhookReceiver.Call::json)
                .containsAll(events.stream().map(WebhooksTest::toPayload).toList());
        for (var call : receiver.getCalls()) {
            long sentAt = Long.parseLong(call.header("webhook-timestamp"));
            assertThat(call.header("webhook-id")).isEqualTo(ShopApiFixture.getId(call.json()));
            assertThat(call.header("Content-Type")).startsWith("application/json");
            // The library's own verify would compare the adjusted clock with the system clock.
            assertThat(call.header("webhook-signature"))
                    .isEqualTo(standard.sign(call.header("webhook-id"), sentAt, call.body()));
        }
    }

    @Test
    void aWebhookGetsOnlyItsTypesAndNoEventBeforeItsRegistration() {
        shop.createProduct(1);
        JsonNode webhook = registerWebhook(receiver);
        TestProduct mug = shop.createProduct(1);
        shop.placeOrder(mug.withQuantity(1));

        awaitCaughtUp(webhook);

        assertThat(receiver.getSkus()).containsExactly(mug.sku());
    }

    @Test
    void theSecretIsShownOnce() {
        JsonNode webhook = registerWebhook(receiver);

        assertThat(webhook.required("secret").asString())
                .startsWith("whsec_")
                .isNotEqualTo(registerWebhook(receiver).get("secret").asString());
        assertThat(admin.get(getPath(webhook)).expectStatus(200).has("secret")).isFalse();
        assertThat(admin.listAll("/admin/webhooks?limit=1")).hasSize(2).noneMatch(listed -> listed.has("secret"));
    }

    @Test
    void aFailedEventIsSentAgainBeforeAnyLaterOneOfItsKey() {
        receiver.respondWith(500);
        JsonNode webhook = registerWebhook(receiver);
        TestProduct mug = shop.createProduct(1);
        admin.patch(mug.getAdminPath(), Map.of("name", "Renamed")).expectStatus(200);
        assertThat(awaitStatus(webhook, "FAILING").get("lastError").asString()).isEqualTo("HTTP 500");

        receiver.respondWith(200);

        assertThat(getStatus(awaitCaughtUp(webhook))).isEqualTo("ACTIVE");
        List<String> ids = receiver.getCalls().stream()
                .map(call -> call.header("webhook-id"))
                .toList();
        assertThat(ids.subList(0, ids.size() - 1)).hasSizeGreaterThan(1).containsOnly(ids.getFirst());
        assertThat(ids.getLast()).isNotEqualTo(ids.getFirst());
    }

    @Test
    void backoffGrowsUntilAFailingReceiverIsDisabledAndEnablingResumesIt() {
        receiver.respondWith(503);
        JsonNode webhook = registerWebhook(receiver);
        TestProduct mug = shop.createProduct(1);
        JsonNode failing = awaitFailures(webhook, 1);
        while (failing.get("failures").asInt() < 6) {
            clock.advanceTo(getTimestamp(failing, "nextAttemptAt"));
            failing = awaitFailures(webhook, failing.get("failures").asInt() + 1);
        }
        assertThat(Duration.between(getTimestamp(failing, "lastErrorAt"), getTimestamp(failing, "nextAttemptAt")))
                .isBetween(Duration.ofSeconds(25), Duration.ofSeconds(32));

        clock.advance(Duration.ofDays(3));
        assertThat(awaitStatus(webhook, "DISABLED").get("disabledAt").isNull()).isFalse();

        receiver.respondWith(204);
        TestProduct cup = shop.createProduct(1);
        assertThat(getStatus(admin.post(getPath(webhook) + "/enable").expectStatus(200)))
                .isEqualTo("ACTIVE");
        awaitCaughtUp(webhook);
        assertThat(receiver.getSkus())
                .hasSize(9)
                .containsOnly(mug.sku(), cup.sku())
                .containsOnlyOnce(cup.sku());
    }

    @Test
    void aRedirectIsAFailure() {
        receiver.respondWith(exchange -> {
            exchange.getResponseHeaders().set("Location", receiver.getUrl() + "/moved");
            exchange.sendResponseHeaders(307, -1);
        });
        JsonNode webhook = registerWebhook(receiver);
        shop.createProduct(1);

        assertThat(awaitStatus(webhook, "FAILING").get("lastError").asString()).contains("307", "not followed");
        assertThat(receiver.getCalls()).map(WebhookReceiver.Call::path).containsOnly("/hook");
    }

    @Test
    void aSlowReceiverDelaysNeitherOrdersNorOtherReceivers() {
        try (var slow = new WebhookReceiver()) {
            slow.respondAfterDelay(new CountDownLatch(1));
            JsonNode blocked = registerWebhook(slow);
            JsonNode fastWebhook = registerWebhook(receiver);
            TestProduct mug = shop.createProduct(1);
            slow.awaitCalls(1);

            shop.placeOrder(mug.withQuantity(1));
            TestProduct cup = shop.createProduct(1);
            awaitCaughtUp(fastWebhook);

            assertThat(receiver.getSkus()).containsExactlyInAnyOrder(mug.sku(), cup.sku());
            assertThat(admin.get(getPath(blocked))
                            .expectStatus(200)
                            .get("lastError")
                            .isNull())
                    .as("still in its first call")
                    .isTrue();
        }
    }

    @Test
    void aDeletedWebhookGetsNothingMore() {
        JsonNode deleted = registerWebhook(receiver);
        JsonNode kept = registerWebhook(receiver);
        admin.delete(getPath(deleted)).expectStatus(204);
        TestProduct mug = shop.createProduct(1);

        awaitCaughtUp(kept);

        assertThat(receiver.getSkus()).containsExactly(mug.sku());
        admin.get(getPath(deleted)).expectProblem(404, "NOT_FOUND");
        admin.delete(getPath(deleted)).expectProblem(404, "NOT_FOUND");
        admin.post(getPath(deleted) + "/enable").expectProblem(404, "NOT_FOUND");
    }

    @Test
    void aBadRegistrationIsRejected() {
        String url = receiver.getUrl();
        for (String bad : List.of(
                "",
                "/hook",
                url + " x",
                url.replace("http", "ftp"),
                url.replace("//", "//me:pw@"),
                url + "x".repeat(2_000))) {
            admin.post("/admin/webhooks", Map.of("url", bad)).expectInvalid("url");
        }
        admin.post("/admin/webhooks", Map.of("url", url, "types", List.of("order.eaten")))
                .expectInvalid("types");
        storefront.post("/admin/webhooks", Map.of("url", url)).expectProblem(403, "FORBIDDEN");

        assertThat(admin.listAll("/admin/webhooks")).isEmpty();
    }

    @Test
    void theNumberOfWebhooksIsBounded() {
        assertThat(ConcurrentRunner.countOutcomes(ConcurrentRunner.runConcurrently(
                        WebhookService.MAX_WEBHOOK_COUNT + 2,
                        n -> admin.post("/admin/webhooks", Map.of("url", receiver.getUrl())))))
                .isEqualTo(Map.of("201", (long) WebhookService.MAX_WEBHOOK_COUNT, "400 INVALID_REQUEST", 2L));
    }

    @Test
    void bothSecretsSignFor24HoursAfterARotation() throws Exception {
        JsonNode webhook = registerWebhook(receiver);
        JsonNode rotated = admin.post(getPath(webhook) + "/rotate-secret").expectStatus(200);
        assertThat(rotated.required("secret")).isNotEqualTo(webhook.required("secret"));

        clock.advance(Duration.ofHours(23));
        shop.createProduct(1);
        var during = receiver.awaitCalls(1).getLast();
        awaitCaughtUp(webhook);
        clock.advance(Duration.ofHours(1));
        shop.createProduct(1);
        var after = receiver.awaitCalls(2).getLast();

        assertThat(during.header("webhook-signature"))
                .isEqualTo(signCall(rotated, during) + " " + signCall(webhook, during));
        assertThat(after.header("webhook-signature")).isEqualTo(signCall(rotated, after));
        assertThat(admin.get(getPath(webhook))
                        .expectStatus(200)
                        .required("previousSecretExpiresAt")
                        .isNull())
                .isTrue();
        admin.post("/admin/webhooks/" + UUID.randomUUID() + "/rotate-secret").expectProblem(404, "NOT_FOUND");
    }

    @Test
    void retryAfterPausesEveryCallForThatLong() {
        receiver.respondWith(exchange -> {
            exchange.getResponseHeaders().set("Retry-After", "120");
            exchange.sendResponseHeaders(429, -1);
        });
        JsonNode webhook = registerWebhook(receiver);
        TestProduct mug = shop.createProduct(1);
        JsonNode throttled = awaitStatus(webhook, "FAILING");
        assertThat(Duration.between(getTimestamp(throttled, "lastErrorAt"), getTimestamp(throttled, "nextAttemptAt")))
                .hasSeconds(120);
        receiver.respondWith(204);
        TestProduct cup = shop.createProduct(1);

        clock.advance(Duration.ofSeconds(90));
        await().during(Duration.ofSeconds(1)).until(() -> receiver.getCalls().size() == 1);
        clock.advance(Duration.ofSeconds(30));

        awaitCaughtUp(webhook);
        assertThat(receiver.getSkus()).containsExactlyInAnyOrder(mug.sku(), mug.sku(), cup.sku());
    }

    private static String signCall(JsonNode webhook, WebhookReceiver.Call call) throws Exception {
        return new com.standardwebhooks.Webhook(webhook.required("secret").asString())
                .sign(call.header("webhook-id"), Long.parseLong(call.header("webhook-timestamp")), call.body());
    }

    private JsonNode awaitFailures(JsonNode webhook, int count) {
        return waitUntil(webhook, now -> now.get("failures").asInt() >= count);
    }

    private static Instant getTimestamp(JsonNode webhook, String field) {
        return Instant.parse(webhook.get(field).asString());
    }

    private static JsonNode toPayload(JsonNode event) {
        ObjectNode payload = (ObjectNode) event.deepCopy();
        return payload.set("timestamp", payload.remove("at"));
    }
}
