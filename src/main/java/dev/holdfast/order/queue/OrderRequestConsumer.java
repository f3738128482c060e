package dev.holdfast.order.queue;

import static java.util.Objects.requireNonNull;

import dev.holdfast.order.batch.OrderBatchProcessor;
import dev.holdfast.order.command.OrderCommand;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.kafka.listener.BatchMessageListener;

/** Decides each poll's requests through the batch path. It throws if they cannot be decided now, and Kafka repeats them. */
class OrderRequestConsumer implements BatchMessageListener<String, byte[]> {
    private static final Logger log = LoggerFactory.getLogger(OrderRequestConsumer.class);

    private final OrderBatchProcessor processor;
    private final OrderRequestService requests;
    private final Clock clock;
    private final Counter unreadableRecords;
    private final Timer queueTime;

    OrderRequestConsumer(
            OrderBatchProcessor processor, OrderRequestService requests, Clock clock, MeterRegistry meters) {
        this.processor = processor;
        this.requests = requests;
        this.clock = clock;
        this.unreadableRecords = meters.counter("holdfast.order.requests.unreadable");
        this.queueTime = meters.timer("holdfast.order.requests.wait");
    }

    @Override
    public void onMessage(List<ConsumerRecord<String, byte[]>> records) {
        List<OrderCommand.Place> commands = new ArrayList<>();
        for (ConsumerRecord<String, byte[]> record : records) {
            OrderRecordCodec.decodeCommand(record).ifPresentOrElse(commands::add, () -> rejectUnreadable(record));
        }
        processor.executeAll(commands).forEach(faulty -> requests.rejectUndecidable(faulty.key(), faulty.customerId()));
        Instant now = clock.instant();
        commands.forEach(command -> queueTime.record(Duration.between(requireNonNull(command.queuedAt()), now)));
    }

    private void rejectUnreadable(ConsumerRecord<String, byte[]> record) {
        OrderRecordCodec.decodeSender(record)
                .ifPresent(sender -> requests.rejectUndecidable(sender.key(), sender.customerId()));
        log.error(
                "The record at offset {} of {}-{} is not an order request, and is skipped",
                record.offset(),
                record.topic(),
                record.partition());
        unreadableRecords.increment();
    }
}
