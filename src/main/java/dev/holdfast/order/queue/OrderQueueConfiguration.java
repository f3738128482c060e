package dev.holdfast.order.queue;

import dev.holdfast.order.batch.OrderBatchProcessor;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.util.backoff.FixedBackOff;

/** One consumer for each instance. Offsets are committed after the listener returns, and so after the database has committed. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnExpression(OrderQueueProperties.IS_ENABLED)
class OrderQueueConfiguration {
    @Bean
    KafkaMessageListenerContainer<String, byte[]> orderRequestContainer(
            OrderQueueProperties settings,
            OrderBatchProcessor processor,
            OrderRequestService requests,
            Clock clock,
            MeterRegistry meters) {
        var consumers = new DefaultKafkaConsumerFactory<>(
                settings.createClientConfig(
                        Map.of(
                                "group.id",
                                "holdfast-" + settings.orderTopic(),
                                "session.timeout.ms",
                                10_000,
                                "heartbeat.interval.ms",
                                1_000,
                                "max.poll.records",
                                1_000,
                                "metadata.max.age.ms",
                                10_000),
                        Map.of("enable.auto.commit", false, "auto.offset.reset", "earliest")),
                new StringDeserializer(),
                new ByteArrayDeserializer());
        var properties = new ContainerProperties(settings.orderTopic());
        properties.setMessageListener(new OrderRequestConsumer(processor, requests, clock, meters));
        properties.setAuthExceptionRetryInterval(Duration.ofSeconds(5));
        var container = new KafkaMessageListenerContainer<>(consumers, properties);
        // No request is ever given up, whatever the exception.
        var errors = new DefaultErrorHandler(new FixedBackOff(500, FixedBackOff.UNLIMITED_ATTEMPTS));
        errors.setClassifications(Map.of(), true);
        container.setCommonErrorHandler(errors);
        return container;
    }
}
