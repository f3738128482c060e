package dev.holdfast.order.report;

import dev.holdfast.order.payment.RefundRepository;
import dev.holdfast.order.query.OrderQueryRepository;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.SampledValue;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Gauges of the work that is waiting. */
@Component
class OrderBacklogMetrics {
    private final SampledValue dueRefundCount;
    private final SampledValue timeoutLagSeconds;

    OrderBacklogMetrics(OrderQueryRepository orders, RefundRepository refunds, Clock clock, MeterRegistry meters) {
        dueRefundCount = new SampledValue(refunds::countDue);
        timeoutLagSeconds = new SampledValue(() -> measureTimeoutLagSeconds(orders, clock.instant()));
        Gauge.builder("holdfast.refunds.due", dueRefundCount::getValue).register(meters);
        Gauge.builder("holdfast.timeout.lag", timeoutLagSeconds::getValue)
                .baseUnit("seconds")
                .register(meters);
    }

    @Scheduled(fixedDelay = 2_000)
    @OperationName("Backlog.measure")
    void refreshSamples() {
        dueRefundCount.refresh();
        timeoutLagSeconds.refresh();
    }

    /** Measured on the orders themselves, so that it also grows when nothing is cancelling them. */
    private static double measureTimeoutLagSeconds(OrderQueryRepository orders, Instant now) {
        return orders.findExpired(now, null, 1).stream()
                .mapToDouble(order -> Duration.between(order.expiresAt(), now).toMillis() / 1000.0)
                .sum();
    }
}
