package dev.holdfast.order.batch;

import static java.util.Objects.requireNonNull;

import dev.holdfast.order.command.OrderCommand;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.jdbc.SqlErrorCategory;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Counts the outcomes of order commands. The counters are cached, so no order pays for a registry lookup. */
@Component
class OrderMetrics {
    /** The {@code action} tag of each command that has a caller. */
    private static final Map<Class<? extends OrderCommand>, String> ACTIONS = Map.ofEntries(
            Map.entry(OrderCommand.Place.class, "place"),
            Map.entry(OrderCommand.Pay.class, "pay"),
            Map.entry(OrderCommand.Cancel.class, "cancel"),
            Map.entry(OrderCommand.ChangeHold.class, "hold"),
            Map.entry(OrderCommand.UpdateDetails.class, "update"),
            Map.entry(OrderCommand.CreateRefund.class, "refund"),
            Map.entry(OrderCommand.ChangeRefundStatus.class, "refund"),
            Map.entry(OrderCommand.Ship.class, "ship"),
            Map.entry(OrderCommand.CreateShipment.class, "ship"),
            Map.entry(OrderCommand.RemoveItems.class, "remove"),
            Map.entry(OrderCommand.ReturnItems.class, "return"),
            Map.entry(OrderCommand.Reallocate.class, "reallocate"),
            Map.entry(OrderCommand.Exchange.class, "exchange"));

    private record CounterKey(
            Class<?> commandType, @Nullable ErrorCode error) {}

    private final MeterRegistry meters;
    private final Map<CounterKey, Counter> counters = new ConcurrentHashMap<>();
    private final DistributionSummary batchSize;
    private final Timer queueWait;

    OrderMetrics(MeterRegistry meters) {
        this.meters = meters;
        batchSize = meters.summary("holdfast.batch.size");
        queueWait = meters.timer("holdfast.queue.wait");
        // An alert on a rate misses the first failures of a series that did not exist before them.
        for (Class<?> commandType : ACTIONS.keySet()) {
            Stream.of(null, ErrorCode.BUSY, ErrorCode.INTERNAL_ERROR).forEach(error -> getCounter(commandType, error));
        }
    }

    void recordSuccess(OrderCommand command) {
        getCounter(command.getClass(), null).increment();
    }

    void recordFailure(OrderCommand command, RuntimeException failure) {
        ErrorCode error = failure instanceof ApiException rejection
                ? rejection.getCode()
                : SqlErrorCategory.of(failure) == SqlErrorCategory.OTHER ? ErrorCode.INTERNAL_ERROR : ErrorCode.BUSY;
        getCounter(command.getClass(), error).increment();
    }

    void recordBatch(List<QueuedCommand> commands) {
        batchSize.record(commands.size());
        commands.forEach(queued -> queueWait.record(queued.getWaitTime()));
    }

    long getCommandCount() {
        return (long) batchSize.totalAmount();
    }

    private Counter getCounter(Class<?> commandType, @Nullable ErrorCode error) {
        CounterKey key = new CounterKey(commandType, error);
        Counter counter = counters.get(key);
        return counter != null
                ? counter
                : counters.computeIfAbsent(
                        key,
                        _ -> meters.counter(
                                "holdfast.orders",
                                "action",
                                requireNonNull(ACTIONS.get(commandType)),
                                "outcome",
                                error == null ? "ok" : error.name().toLowerCase(Locale.ROOT)));
    }
}
