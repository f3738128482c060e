package dev.holdfast.order.batch;

import dev.holdfast.order.command.OrderCommand;
import dev.holdfast.order.command.OrderOutcome;
import dev.holdfast.platform.ExpectedVersion;
import dev.holdfast.platform.batch.BatchQueue;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A command that waits for its batch, with the future that its caller waits on. */
public final class QueuedCommand extends BatchQueue.BatchTask<OrderOutcome> {
    private enum Kind {
        NEW_ORDER,
        UPDATE,
        EXPIRY
    }

    private final OrderCommand command;
    private final long submittedNanos = System.nanoTime();
    private final ExpectedVersion expectedVersion = ExpectedVersion.getCurrent();
    private Set<Long> productIds = Set.of();
    private Map<String, Long> idsBySku = Map.of();

    /** These three belong to {@link WaitingCommands}. */
    long sequence;

    @Nullable
    Long deferredSinceNanos;

    boolean isOverdue;

    QueuedCommand(OrderCommand command) {
        this.command = command;
    }

    /** The three kinds share each batch evenly, so that neither new orders nor a backlog of expiries delays a payment. */
    @Override
    public Object getQueueKey() {
        return switch (command) {
            case OrderCommand.Place _ -> Kind.NEW_ORDER;
            case OrderCommand.Expire _ -> Kind.EXPIRY;
            case OrderCommand.Update _ -> Kind.UPDATE;
        };
    }

    @Override
    public int getWeight() {
        return Math.max(1, command.items().size());
    }

    OrderCommand getCommand() {
        return command;
    }

    /** That of the request which submitted it. */
    ExpectedVersion getExpectedVersion() {
        return expectedVersion;
    }

    /** The products whose stock it may change. Set when it leaves the queue. */
    Set<Long> getProductIds() {
        return productIds;
    }

    /** Has the SKUs that it names, as they were when its products were set. */
    Map<String, Long> getIdsBySku() {
        return idsBySku;
    }

    void setProducts(Set<Long> productIds, Map<String, Long> idsBySku) {
        this.productIds = productIds;
        this.idsBySku = idsBySku;
    }

    Duration getWaitTime() {
        return Duration.ofNanos(System.nanoTime() - submittedNanos);
    }
}
