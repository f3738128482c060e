package dev.holdfast.event.delivery;

import dev.holdfast.event.feed.EventFeedRepository;
import dev.holdfast.event.feed.OutboxSequencer;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.SampledValue;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Gauges of the lag of the feed and of each channel's slowest enabled receiver, and of what is no longer retried. */
@Component
class DeliveryMetrics {
    private final EventFeedRepository feed;
    private final SubscriptionRepository subscriptions;
    private final DeliveryRepository deliveries;
    private final Clock clock;
    private final List<SampledValue> samples = new ArrayList<>();

    DeliveryMetrics(
            EventFeedRepository feed,
            OutboxSequencer sequencer,
            SubscriptionRepository subscriptions,
            DeliveryRepository deliveries,
            List<DeliveryChannel> channels,
            Clock clock,
            MeterRegistry meters) {
        this.feed = feed;
        this.subscriptions = subscriptions;
        this.deliveries = deliveries;
        this.clock = clock;
        registerCountGauge(meters, "holdfast.webhook.failed.deliveries", () -> deliveries.countFailed(null));
        registerCountGauge(meters, "holdfast.webhooks.disabled", subscriptions::countDisabled);
        registerLagGauge(meters, "feed", sequencer::findOldestUnsequencedTime);
        channels.forEach(
                channel -> registerLagGauge(meters, channel.getName(), () -> findOldestUndeliveredTime(channel)));
    }

    @Scheduled(fixedDelay = 1_000)
    @OperationName("OutboxLag.measure")
    void refreshSamples() {
        samples.forEach(SampledValue::refresh);
    }

    private void registerCountGauge(MeterRegistry meters, String name, Supplier<Long> query) {
        var count = new SampledValue(() -> query.get().doubleValue());
        samples.add(count);
        Gauge.builder(name, count::getValue).register(meters);
    }

    private void registerLagGauge(MeterRegistry meters, String reader, Supplier<Optional<Instant>> since) {
        var lagSeconds =
                new SampledValue(() -> since.get().map(this::getAgeSeconds).orElse(0.0));
        samples.add(lagSeconds);
        Gauge.builder("holdfast.outbox.lag", lagSeconds::getValue)
                .tag("reader", reader)
                .baseUnit("seconds")
                .register(meters);
    }

    private Optional<Instant> findOldestUndeliveredTime(DeliveryChannel channel) {
        return subscriptions.findEnabled().stream()
                .filter(subscription -> subscription.channel().equals(channel.getName()))
                .map(deliveries::getCompletedThrough)
                .min(Long::compare)
                .flatMap(position -> feed.findEventTime(position + 1));
    }

    private double getAgeSeconds(Instant time) {
        return Math.max(0, clock.millis() - time.toEpochMilli()) / 1000.0;
    }
}
