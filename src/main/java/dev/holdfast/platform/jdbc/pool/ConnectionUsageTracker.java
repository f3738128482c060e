package dev.holdfast.platform.jdbc.pool;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.holdfast.platform.Operation;
import dev.holdfast.platform.Workload;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.sql.Connection;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Which operations hold connections now, and for how long each has held them. */
final class ConnectionUsageTracker {
    private static final Logger log = LoggerFactory.getLogger(ConnectionUsageTracker.class);
    private static final Duration LOG_INTERVAL = Duration.ofSeconds(5);

    private record ConnectionUsage(Workload workload, String operation, long startNanos) {}

    private final MeterRegistry meters;
    private final Map<String, Timer> holdTimers = new ConcurrentHashMap<>();
    private final Map<Connection, ConnectionUsage> usages = new ConcurrentHashMap<>();
    private final AtomicLong nextLogNanos = new AtomicLong(System.nanoTime());

    ConnectionUsageTracker(MeterRegistry meters) {
        this.meters = meters;
    }

    Connection trackConnection(Connection connection, Operation operation) {
        var usage = new ConnectionUsage(operation.workload(), operation.name().get(), System.nanoTime());
        usages.put(connection, usage);
        return SqlCommentProxy.wrapConnection(connection, usage.operation(), () -> {
            if (usages.remove(connection) != null) {
                holdTimers
                        .computeIfAbsent(
                                usage.operation(), name -> meters.timer("holdfast.connection.hold", "operation", name))
                        .record(System.nanoTime() - usage.startNanos(), TimeUnit.NANOSECONDS);
            }
        });
    }

    /** Logs at most one line in each {@link #LOG_INTERVAL}. */
    void logPoolExhaustion(Operation waiter) {
        long nowNanos = System.nanoTime();
        long dueNanos = nextLogNanos.get();
        if (nowNanos - dueNanos < 0 || !nextLogNanos.compareAndSet(dueNanos, nowNanos + LOG_INTERVAL.toNanos())) {
            return;
        }
        String holders = usages.values().stream()
                .filter(usage -> usage.workload() == waiter.workload())
                .collect(groupingBy(
                        ConnectionUsage::operation, Collectors.summarizingLong(usage -> nowNanos - usage.startNanos())))
                .entrySet()
                .stream()
                .sorted(Comparator.comparingLong(holder -> -holder.getValue().getSum()))
                .map(holder -> holder.getKey() + " holds " + holder.getValue().getCount() + " for up to "
                        + TimeUnit.NANOSECONDS.toMillis(holder.getValue().getMax()) + " ms")
                .collect(joining(", "));
        log.warn(
                "No database connection came free for {}: {}",
                waiter.name().get(),
                holders.isEmpty() ? "none is in use" : holders);
    }
}
