package dev.holdfast.order.batch;

import dev.holdfast.order.OrderRepository;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.command.OrderCommand;
import dev.holdfast.order.limit.CustomerRepository;
import dev.holdfast.platform.HoldfastProperties;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import org.springframework.stereotype.Component;
import org.springframework.transaction.interceptor.TransactionAspectSupport;

/**
 * Runs commands through the same code and statements as real ones, and rolls every transaction back. It has batches and
 * meters of its own, and a clock that is ahead, so that a product which is about to go on sale can be ordered.
 */
@Component
public class DryRunOrderProcessor implements AutoCloseable {
    public static final Duration CLOCK_LEAD = Duration.ofMinutes(3);

    private final OrderBatchProcessor processor;

    DryRunOrderProcessor(
            ProductPort products,
            OrderRepository orders,
            CustomerRepository customers,
            OrderBatchRepository batches,
            CommandProductResolver resolver,
            Clock clock,
            HoldfastProperties properties) {
        this.processor =
                new OrderBatchProcessor(
                        products,
                        orders,
                        customers,
                        batches,
                        resolver,
                        new OrderMetrics(new PrometheusMeterRegistry(PrometheusConfig.DEFAULT)),
                        Clock.offset(clock, CLOCK_LEAD),
                        properties) {
                    @Override
                    void beforeCommit() {
                        TransactionAspectSupport.currentTransactionStatus().setRollbackOnly();
                    }
                };
    }

    public OrderView execute(OrderCommand command) {
        return processor.execute(command);
    }

    @Override
    public void close() {
        processor.close();
    }
}
