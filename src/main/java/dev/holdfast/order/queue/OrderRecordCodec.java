package dev.holdfast.order.queue;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.holdfast.order.command.OrderCommand;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** A record's value is the authorized command as JSON, with no token. A header names the request, in case that cannot be read. */
final class OrderRecordCodec {
    private static final String SENDER_HEADER = "request";
    private static final JsonMapper JSON = JsonMapper.builder()
            .changeDefaultPropertyInclusion(all -> all.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();

    record Sender(IdempotencyKey key, String customerId) {
        Sender {
            requireNonNull(key.keyHash());
            requireNonNull(key.requestHash());
            requireNonNull(customerId);
        }
    }

    private OrderRecordCodec() {}

    static ProducerRecord<String, byte[]> encodeCommand(String topic, String partitionKey, OrderCommand.Place command) {
        var record = new ProducerRecord<>(topic, partitionKey, JSON.writeValueAsBytes(command));
        record.headers().add(SENDER_HEADER, JSON.writeValueAsBytes(new Sender(command.key(), command.customerId())));
        return record;
    }

    static Optional<OrderCommand.Place> decodeCommand(ConsumerRecord<String, byte[]> record) {
        return parseJson(record.value(), OrderCommand.Place.class)
                .filter(command -> Stream.of(
                                        command.customerId(),
                                        command.items(),
                                        command.options(),
                                        command.key(),
                                        command.currency(),
                                        command.hold(),
                                        command.actor(),
                                        command.queuedAt())
                                .allMatch(Objects::nonNull)
                        && !command.items().isEmpty()
                        && !command.items().contains(null)
                        && command.key().keyHash() != null);
    }

    static Optional<Sender> decodeSender(ConsumerRecord<String, byte[]> record) {
        Header header = record.headers().lastHeader(SENDER_HEADER);
        return parseJson(header == null ? null : header.value(), Sender.class);
    }

    private static <T> Optional<T> parseJson(byte @Nullable [] json, Class<T> type) {
        try {
            return json == null ? Optional.empty() : Optional.ofNullable(JSON.readValue(json, type));
        } catch (JacksonException _) {
            return Optional.empty();
        }
    }
}
