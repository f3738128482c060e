package dev.holdfast.event.kafka;

import dev.holdfast.event.delivery.BatchDeliveryWorker;
import dev.holdfast.event.delivery.DeliveryChannel;
import dev.holdfast.event.delivery.DeliveryPolicy;
import dev.holdfast.event.delivery.SubscriptionRepository;
import dev.holdfast.event.feed.EventFeedRepository;
import java.time.Duration;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Subscribes one topic to the whole feed. Without brokers it does not exist, and no class of Kafka's is loaded. */
@Component
@ConditionalOnExpression("!'${holdfast.kafka.brokers:}'.isBlank()")
@DependsOnDatabaseInitialization
class KafkaChannel implements DeliveryChannel, AutoCloseable {
    private static final String NAME = "kafka";
    private static final UUID SUBSCRIPTION_ID = new UUID(0, 0);

    private final KafkaEventSender sender;
    private final DeliveryPolicy policy;
    private final BatchDeliveryWorker worker;

    KafkaChannel(
            KafkaDeliveryProperties settings,
            SubscriptionRepository subscriptions,
            EventFeedRepository feed,
            BatchDeliveryWorker worker,
            JsonMapper json) {
        this.worker = worker;
        sender = new KafkaEventSender(settings, json);
        // A send that starts just before the timeout can block for as long again.
        policy = new DeliveryPolicy(settings.timeout().multipliedBy(2), Duration.ofSeconds(10), null);
        subscriptions.insertIfAbsent(SUBSCRIPTION_ID, NAME, feed.getBounds().prunedThrough());
    }

    @Override
    public String getName() {
        return NAME;
    }

    @Override
    public void deliverPendingEvents(UUID subscriptionId, BooleanSupplier isStopping) {
        worker.deliverPendingEvents(subscriptionId, policy, sender, isStopping);
    }

    @Override
    public void close() {
        sender.disconnect();
    }
}
