package dev.holdfast.event.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.event.delivery.BatchDeliveryWorker;
import dev.holdfast.event.delivery.DeliveryException;
import dev.holdfast.event.feed.FeedEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes events to the topic. Any failure closes the producer and discards its buffer, so that no event overtakes
 * one that has to be sent again.
 */
final class KafkaEventSender implements BatchDeliveryWorker.BatchSender {
    private final KafkaDeliveryProperties settings;
    private final JsonMapper json;
    private @Nullable Producer<String, byte[]> producer;

    KafkaEventSender(KafkaDeliveryProperties settings, JsonMapper json) {
        this.settings = settings;
        this.json = json;
    }

    @Override
    public void sendEvents(List<FeedEvent> events) throws DeliveryException {
        try {
            sendAndAwait(events, connect());
        } catch (ExecutionException e) {
            throw disconnectAndCreateException(String.valueOf(e.getCause()));
        } catch (TimeoutException e) {
            throw disconnectAndCreateException(
                    "No acknowledgement within " + settings.timeout().toMillis() + " ms");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw disconnectAndCreateException("Interrupted");
        } catch (RuntimeException e) {
            throw disconnectAndCreateException(describeFailure(e));
        }
    }

    /** Never quotes the cause's message, which may quote a setting that holds a password. */
    private String describeFailure(RuntimeException failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        boolean isJaasFailure = Stream.of(cause.getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals(JaasContext.class.getName()));
        if (!isJaasFailure) {
            return failure.getMessage() + " (" + cause.getClass().getSimpleName() + ")";
        }
        return "HOLDFAST_KAFKA_PROPERTIES_SASL_JAAS_CONFIG (sasl.jaas.config) "
                + (settings.properties().containsKey(SaslConfigs.SASL_JAAS_CONFIG)
                        ? "is not a valid JAAS login module entry"
                        : "is not set, and a SASL security.protocol requires it");
    }

    private void sendAndAwait(List<FeedEvent> events, Producer<String, byte[]> sender)
            throws ExecutionException, TimeoutException, InterruptedException {
        long deadline = System.nanoTime() + settings.timeout().toNanos();
        List<Future<RecordMetadata>> acknowledgements = new ArrayList<>();
        for (FeedEvent event : events) {
            if (System.nanoTime() - deadline > 0) {
                throw new TimeoutException();
            }
            Future<RecordMetadata> acknowledgement = sender.send(createRecord(event), (metadata, failure) -> {
                if (failure != null) {
                    sender.close(Duration.ZERO);
                }
            });
            if (acknowledgement.isDone()) {
                // Throws the reason, where the next send would only say that the producer is closed.
                acknowledgement.get();
            }
            acknowledgements.add(acknowledgement);
        }
        for (Future<RecordMetadata> acknowledgement : acknowledgements) {
            acknowledgement.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
    }

    private ProducerRecord<String, byte[]> createRecord(FeedEvent event) {
        var record = new ProducerRecord<>(settings.topic(), event.key(), json.writeValueAsBytes(event.toView()));
        record.headers().add("type", event.type().getBytes(UTF_8));
        return record;
    }

    private DeliveryException disconnectAndCreateException(String reason) {
        disconnect();
        return new DeliveryException(reason);
    }

    private synchronized Producer<String, byte[]> connect() {
        if (producer == null) {
            Map<String, Object> config = new HashMap<>(settings.properties());
            config.putIfAbsent(ProducerConfig.CLIENT_ID_CONFIG, "holdfast");
            config.put(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, settings.brokers());
            config.put(ProducerConfig.ACKS_CONFIG, "all");
            config.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
            config.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
            config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, settings.timeout().toMillis());
            producer = new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
        }
        return producer;
    }

    synchronized void disconnect() {
        if (producer != null) {
            producer.close(Duration.ZERO);
            producer = null;
        }
    }
}
