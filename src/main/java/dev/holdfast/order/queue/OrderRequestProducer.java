package dev.holdfast.order.queue;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.command.OrderCommand;
import dev.holdfast.order.request.PlaceOrderRequest;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Writes authorized requests to the topic. It works without the database, so that intake goes on through a failover. */
@Component
@ConditionalOnExpression(OrderQueueProperties.IS_ENABLED)
class OrderRequestProducer implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(OrderRequestProducer.class);

    private final String topic;
    private final ProductPort products;
    private final Clock clock;
    private final DefaultKafkaProducerFactory<String, byte[]> producers;
    private final KafkaTemplate<String, byte[]> kafka;

    /** While Kafka is down, only one request at a time waits for its timeout. */
    private final CircuitBreaker breaker = CircuitBreaker.of(
            "order-queue",
            CircuitBreakerConfig.custom()
                    .slidingWindow(4, 2, CircuitBreakerConfig.SlidingWindowType.COUNT_BASED)
                    .waitDurationInOpenState(Duration.ofSeconds(1))
                    .permittedNumberOfCallsInHalfOpenState(1)
                    .ignoreException(OrderRequestProducer::isTooLarge)
                    .build());

    /** A stale entry costs only the order between requests, never a wrong product. */
    private final Cache<String, Long> idsBySku = Caffeine.newBuilder()
            .maximumSize(100_000)
            .expireAfterAccess(Duration.ofHours(1))
            .build();

    OrderRequestProducer(OrderQueueProperties settings, ProductPort products, Clock clock) {
        this.topic = settings.orderTopic();
        this.products = products;
        this.clock = clock;
        this.producers = new DefaultKafkaProducerFactory<>(
                settings.createClientConfig(
                        Map.of(
                                "max.block.ms",
                                1_000,
                                "request.timeout.ms",
                                1_500,
                                "delivery.timeout.ms",
                                2_000,
                                "linger.ms",
                                1),
                        Map.of("acks", "all", "enable.idempotence", true)),
                new StringSerializer(),
                new ByteArraySerializer());
        this.kafka = new KafkaTemplate<>(producers);
        // The default listener logs the record, which has a customer's address.
        kafka.setProducerListener(null);
        breaker.getEventPublisher()
                .onStateTransition(event -> log.info(
                        "The circuit breaker of the order queue is {}",
                        event.getStateTransition().getToState()));
    }

    /** Returns the request's id once Kafka has it. */
    String enqueueOrder(OrderCommand.Place command) {
        var record = OrderRecordCodec.encodeCommand(
                topic, getPartitionKey(command.items().getFirst()), command.withQueuedAt(clock.instant()));
        try {
            var _ = breaker.executeSupplier(() -> kafka.send(record).join());
        } catch (RuntimeException e) {
            if (isTooLarge(e)) {
                throw ErrorCode.TOO_LARGE.createException(
                        "The request is larger than the topic allows. Send it without Prefer: respond-async.");
            }
            // The message may quote a setting that holds a password.
            throw ApiException.busy("Kafka did not take the request ("
                    + NestedExceptionUtils.getMostSpecificCause(e).getClass().getSimpleName() + ").");
        }
        return OrderRequestId.format(command.key().keyHash());
    }

    /** Keeps the producer connected, so that the first requests of a burst do not time out on the topic's metadata. */
    @Scheduled(fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
    void refreshMetadata() {
        try {
            kafka.partitionsFor(topic);
        } catch (RuntimeException e) {
            log.debug("The topic {} is unreachable ({})", topic, e.getClass().getSimpleName());
        }
    }

    /** The product's id however the request names it, or the SKU if that cannot be resolved now. */
    private String getPartitionKey(PlaceOrderRequest.Item item) {
        String sku = item.sku();
        if (sku == null) {
            return String.valueOf(item.productId());
        }
        String skuKey = TextNormalizer.foldCase(sku);
        try {
            return Objects.toString(
                    idsBySku.get(skuKey, _ -> products.findIdsBySku(Set.of(sku)).get(sku)), skuKey);
        } catch (DataAccessException _) {
            return skuKey;
        }
    }

    @Override
    public void close() {
        producers.destroy();
    }

    private static boolean isTooLarge(Throwable failure) {
        return NestedExceptionUtils.getMostSpecificCause(failure) instanceof RecordTooLargeException;
    }
}
