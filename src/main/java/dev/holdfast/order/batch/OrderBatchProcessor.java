package dev.holdfast.order.batch;

import dev.holdfast.order.OrderRepository;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.command.OrderCommand;
import dev.holdfast.order.command.OrderCommandHandler;
import dev.holdfast.order.command.OrderOutcome;
import dev.holdfast.order.command.OrderUnitOfWork;
import dev.holdfast.order.limit.CustomerRepository;
import dev.holdfast.platform.HoldfastProperties;
import dev.holdfast.platform.Workload;
import dev.holdfast.platform.batch.BatchQueue;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.jdbc.SqlErrorCategory;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * Group commit: runs all waiting commands under one lock and one commit, and only then completes each of them. A
 * failure of one command, or one locked row, does not fail the others.
 */
@Component
public class OrderBatchProcessor implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(OrderBatchProcessor.class);

    private final ProductPort products;
    private final OrderRepository orders;
    private final OrderBatchRepository batches;
    private final OrderMetrics metrics;

    private final Clock clock;
    private final BatchQueue<QueuedCommand> queue;
    private final BlockedCommandQueue blockedCommands;
    private final ParallelBatchScheduler scheduler;

    /** A caller that wakes up takes the CPU from the thread that woke it, and the next batch should not wait for that. */
    private final ExecutorService completionExecutor =
            Executors.newSingleThreadExecutor(new CustomizableThreadFactory("order-completions-"));

    OrderBatchProcessor(
            ProductPort products,
            OrderRepository orders,
            CustomerRepository customers,
            OrderBatchRepository batches,
            CommandProductResolver resolver,
            OrderMetrics metrics,
            Clock clock,
            HoldfastProperties properties) {
        this.products = products;
        this.orders = orders;
        this.batches = batches;
        this.metrics = metrics;

        this.clock = clock;

        this.scheduler = new ParallelBatchScheduler(properties.batchSize(), resolver::resolveProducts);
        int workerCount = properties.getOrderWorkerCount();
        this.queue = properties.batchSize() > 1
                ? new BatchQueue<>("orders", Workload.ORDER_BATCHES, workerCount, scheduler, this::commitOrDeferBatch)
                // Without group commit, the strategy alone decides which transactions run at the same time.
                : new BatchQueue<>("orders", Workload.ORDER_BATCHES, workerCount, 1, commands -> {
                    resolver.resolveProducts(commands);
                    commitBatch(new CommandBatch(commands), true);
                });
        this.blockedCommands = new BlockedCommandQueue(products, orders, customers, queue::submit);
    }

    /** Returns the order once the command has committed, or throws the reason why it was not applied. */
    public OrderView execute(OrderCommand command) {
        try {
            OrderView order = awaitOrder(command);
            metrics.recordSuccess(command);
            return order;
        } catch (RuntimeException failure) {
            metrics.recordFailure(command, failure);
            throw failure;
        }
    }

    /**
     * Runs the commands in order, many to a commit. If one fails for a reason that can pass, those that wait behind it are
     * dropped and that reason is thrown, so that repeating the call keeps their order.
     *
     * @return the commands that cannot be applied, because of a fault
     */
    public <C extends OrderCommand> List<C> executeAll(List<C> commands) {
        List<QueuedCommand> submitted =
                commands.stream().map(QueuedCommand::new).toList();
        var isAborted = new AtomicBoolean();
        for (QueuedCommand queued : submitted) {
            var _ = queued.whenComplete(failure -> {
                if (failure instanceof RuntimeException cause && isTransient(cause) && !isAborted.getAndSet(true)) {
                    submitted.forEach(other -> other.fail(cause));
                }
            });
        }
        submitted.forEach(queue::submit);
        List<C> outdated = new ArrayList<>();
        List<C> faulty = new ArrayList<>();
        for (int index = 0; index < commands.size(); index++) {
            C command = commands.get(index);
            try {
                switch (queue.awaitResult(submitted.get(index))) {
                    case OrderOutcome.Outdated _ -> outdated.add(command);
                    case OrderOutcome.Rejected(var reason) -> metrics.recordFailure(command, reason);
                    default -> metrics.recordSuccess(command);
                }
            } catch (RuntimeException failure) {
                metrics.recordFailure(command, failure);
                if (isTransient(failure)) {
                    throw failure;
                }
                log.error("A command of the type {} failed", command.getClass().getSimpleName(), failure);
                faulty.add(command);
            }
        }
        faulty.addAll(outdated.isEmpty() ? List.of() : executeAll(outdated));
        return faulty;
    }

    private static boolean isTransient(RuntimeException failure) {
        return failure instanceof ApiException error
                ? error.getCode() == ErrorCode.BUSY
                : SqlErrorCategory.of(failure) != SqlErrorCategory.OTHER;
    }

    public QueuedCommand submit(OrderCommand command) {
        QueuedCommand queued = new QueuedCommand(command);
        queue.submit(queued);
        return queued;
    }

    private OrderView awaitOrder(OrderCommand command) {
        return switch (queue.awaitResult(submit(command))) {
            case OrderOutcome.Accepted(var order) -> order;
            case OrderOutcome.Replayed(var id) ->
                OrderView.of(orders.findById(id).orElseThrow());
            case OrderOutcome.Outdated _ -> awaitOrder(command);
            case OrderOutcome.Rejected(var reason) -> throw reason;
            case OrderOutcome.RefundDue(var refund) -> throw refund.toPaymentRejection();
        };
    }

    private void commitOrDeferBatch(List<QueuedCommand> commands) {
        commitBatch(new CommandBatch(commands), commands.getFirst().isOverdue);
    }

    /** Without {@code mayWait}, a batch with products that another instance has locked goes back to the scheduler. */
    private void commitBatch(CommandBatch candidates, boolean mayWait) {
        CommandBatch batch = blockedCommands.deferBlockedCommands(candidates);
        if (batch.commands().isEmpty()) {
            return;
        }
        var transaction = new BatchTransaction(batch);
        try {
            Optional<BatchResult> result = mayWait
                    ? Optional.of(products.execute(transaction))
                    : products.tryExecute(transaction, lockedIds -> scheduler.deferBatch(batch.commands(), lockedIds));
            // Even a rejection waits for the commit, since it may rest on an earlier command of the batch.
            result.ifPresent(committed -> completeCommands(batch.commands(), committed.outcomes()));
        } catch (RuntimeException failure) {
            isolateFailure(batch, failure);
        }
    }

    private void completeCommands(List<QueuedCommand> commands, List<OrderOutcome> outcomes) {
        Executor executor = commands.size() == 1 ? Runnable::run : completionExecutor;
        executor.execute(() -> {
            for (int index = 0; index < commands.size(); index++) {
                commands.get(index).complete(outcomes.get(index));
            }
        });
    }

    /** Narrows a failure down to the commands that cause it. Conflicts have been retried by then. */
    private void isolateFailure(CommandBatch batch, RuntimeException failure) {
        SqlErrorCategory category = SqlErrorCategory.of(failure);
        int commandCount = batch.commands().size();
        if (category == SqlErrorCategory.UNAVAILABLE) {
            // The commit may have succeeded. Only the callers' retries can find out, and those are idempotent.
            throw failure;
        } else if (category == SqlErrorCategory.LOCK_TIMEOUT) {
            blockedCommands.recordLockTimeout(batch, failure);
            commitBatch(batch, true);
        } else if (commandCount > 1) {
            batch.splitInHalf().forEach(half -> commitBatch(half, true));
        } else {
            batch.commands().getFirst().fail(failure);
        }
    }

    /** The last step of each transaction. */
    void beforeCommit() {}

    /** How many commands have had a batch. */
    public long getCommandCount() {
        return metrics.getCommandCount();
    }

    @Override
    public void close() {
        blockedCommands.close();
        queue.close();
        completionExecutor.shutdown();
    }

    private record BatchResult(OrderUnitOfWork unitOfWork, List<OrderOutcome> outcomes) {}

    private final class BatchTransaction implements ProductPort.Transaction<BatchResult> {
        private final CommandBatch batch;
        private boolean hasStarted;

        BatchTransaction(CommandBatch batch) {
            this.batch = batch;
        }

        @Override
        public Set<Long> getProductIds() {
            return batch.getProductIds();
        }

        @Override
        public Map<Long, Long> getRequestedQuantities() {
            return batch.getRequestedQuantities();
        }

        @Override
        public boolean needsExactLevels() {
            return batch.commands().stream()
                    .map(QueuedCommand::getCommand)
                    .anyMatch(command ->
                            command instanceof OrderCommand.Reallocate || command instanceof OrderCommand.Exchange);
        }

        @Override
        public BatchResult apply(ProductPort.InventorySession inventory) {
            if (!hasStarted) {
                hasStarted = true;
                metrics.recordBatch(batch.commands());
            }
            OrderUnitOfWork unitOfWork = batches.load(batch, inventory);
            Instant now = clock.instant();
            return new BatchResult(
                    unitOfWork,
                    batch.commands().stream()
                            .map(queued -> new OrderCommandHandler(unitOfWork, inventory, queued.getIdsBySku(), now)
                                    .handle(queued.getCommand(), queued.getExpectedVersion()))
                            .toList());
        }

        @Override
        public void save(BatchResult result) {
            batches.save(result.unitOfWork());
            beforeCommit();
        }
    }
}
