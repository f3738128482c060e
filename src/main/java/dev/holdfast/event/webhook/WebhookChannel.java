package dev.holdfast.event.webhook;

import dev.holdfast.event.delivery.ConcurrentDeliveryWorker;
import dev.holdfast.event.delivery.DeliveryChannel;
import dev.holdfast.event.delivery.DeliveryException;
import dev.holdfast.event.delivery.DeliveryPolicy;
import dev.holdfast.event.feed.FeedEvent;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Sends each event that a webhook subscribes to as one Standard Webhooks message. */
@Component
class WebhookChannel implements DeliveryChannel {
    static final String NAME = "webhook";

    private record Payload(String id, String type, Instant timestamp, JsonNode data) {}

    private final WebhookRepository webhooks;
    private final WebhookClient client;
    private final JsonMapper json;
    private final Clock clock;
    private final ConcurrentDeliveryWorker worker;
    private final ConcurrentDeliveryWorker.Options options;

    WebhookChannel(
            WebhookRepository webhooks,
            WebhookClient client,
            WebhookProperties settings,
            ConcurrentDeliveryWorker worker,
            JsonMapper json,
            Clock clock) {
        this.webhooks = webhooks;
        this.client = client;
        this.json = json;
        this.clock = clock;
        this.worker = worker;
        this.options = new ConcurrentDeliveryWorker.Options(
                new DeliveryPolicy(settings.timeout(), Duration.ofMinutes(10), settings.disableAfter()),
                settings.concurrency(),
                settings.maxAttempts());
    }

    @Override
    public String getName() {
        return NAME;
    }

    @Override
    public void deliverPendingEvents(UUID subscriptionId, BooleanSupplier isStopping) {
        worker.deliverPendingEvents(
                subscriptionId, options, () -> webhooks.findById(subscriptionId).map(HttpReceiver::new), isStopping);
    }

    private final class HttpReceiver implements ConcurrentDeliveryWorker.Receiver {
        private final Webhook webhook;

        HttpReceiver(Webhook webhook) {
            this.webhook = webhook;
        }

        @Override
        public boolean isSubscribedTo(FeedEvent event) {
            return webhook.isSubscribedTo(event);
        }

        @Override
        public void sendEvent(FeedEvent event) throws DeliveryException {
            byte[] body = json.writeValueAsBytes(new Payload(event.getId(), event.type(), event.at(), event.data()));
            Instant now = clock.instant();
            Map<String, String> headers = Map.of(
                    "webhook-id", event.getId(),
                    "webhook-timestamp", String.valueOf(now.getEpochSecond()),
                    "webhook-signature", webhook.signMessage(event.getId(), now, body));
            client.post(webhook.url(), headers, body).requireSuccess(clock.instant());
        }
    }
}
