package dev.holdfast.order.batch;

import dev.holdfast.platform.batch.BatchScheduler;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Gives each worker a batch whose products no other batch is using, on this instance or on another. The commands that it
 * leaves out keep their order for each product, so those of a hot product gather into its next batch.
 */
final class ParallelBatchScheduler implements BatchScheduler<QueuedCommand> {
    /** A batch starts beside another only this long after it, because many small batches cost more than they gain. */
    private static final long OVERLAP_DELAY_NANOS = Duration.ofMillis(10).toNanos();

    private static final long CONTENTION_POLL_NANOS = Duration.ofMillis(1).toNanos();

    private record RunningBatch(List<QueuedCommand> commands, long startNanos) {}

    private final int batchSize;
    private final Consumer<List<QueuedCommand>> productResolver;
    private final ReentrantLock mutex = new ReentrantLock();

    /** Only waited on with a timeout, since a worker that finishes takes the next batch itself. */
    private final Condition pause = mutex.newCondition();

    private final WaitingCommands waiting = new WaitingCommands();
    private final Map<Thread, RunningBatch> runningByWorker = new HashMap<>();

    /** Locked by another instance, as of the attempts since the last batch that got its lock. */
    private final Set<Long> contendedIds = new HashSet<>();

    /** {@code productResolver} sets each command's products, or fails the command. */
    ParallelBatchScheduler(int batchSize, Consumer<List<QueuedCommand>> productResolver) {
        this.batchSize = batchSize;
        this.productResolver = productResolver;
    }

    @Override
    public List<QueuedCommand> takeBatch(TaskSource<QueuedCommand> source) throws InterruptedException {
        mutex.lock();
        try {
            while (true) {
                if (runningByWorker.isEmpty() && waiting.getCount() == 0) {
                    // No batch can finish meanwhile, so no other worker needs the mutex.
                    List<QueuedCommand> arrivals = source.takeTasks(batchSize);
                    if (arrivals.isEmpty()) {
                        return arrivals;
                    }
                    admitCommands(arrivals);
                } else if (getOverlapDelayNanos() > 0) {
                    var _ = pause.awaitNanos(getOverlapDelayNanos());
                    continue;
                } else {
                    // The rest stay in the queue, which is bounded and lets payments pass new orders.
                    admitCommands(source.pollTasks(Math.min(batchSize, 2 * batchSize - waiting.getCount())));
                }
                List<QueuedCommand> batch = waiting.removeBatch(getBusyIds(), batchSize, System.nanoTime());
                if (!batch.isEmpty()) {
                    runningByWorker.put(
                            Thread.currentThread(), new RunningBatch(List.copyOf(batch), System.nanoTime()));
                    return batch;
                }
                long pauseNanos = contendedIds.isEmpty() && !runningByWorker.isEmpty()
                        ? OVERLAP_DELAY_NANOS
                        : CONTENTION_POLL_NANOS;
                contendedIds.clear();
                var _ = pause.awaitNanos(pauseNanos);
            }
        } finally {
            mutex.unlock();
        }
    }

    /** Call it instead of running the current worker's {@code batch}. */
    void deferBatch(List<QueuedCommand> batch, Set<Long> lockedIds) {
        mutex.lock();
        try {
            runningByWorker.remove(Thread.currentThread());
            contendedIds.addAll(lockedIds);
            waiting.restoreBatch(batch, lockedIds, System.nanoTime());
        } finally {
            mutex.unlock();
        }
    }

    @Override
    public void finishBatch(List<QueuedCommand> batch) {
        mutex.lock();
        try {
            if (runningByWorker.remove(Thread.currentThread()) != null) {
                contendedIds.clear();
            }
        } finally {
            mutex.unlock();
        }
    }

    private void admitCommands(List<QueuedCommand> arrivals) {
        if (!arrivals.isEmpty()) {
            productResolver.accept(arrivals);
            waiting.addArrivals(arrivals);
        }
    }

    private long getOverlapDelayNanos() {
        long nowNanos = System.nanoTime();
        return runningByWorker.values().stream()
                .mapToLong(batch -> batch.startNanos() + OVERLAP_DELAY_NANOS - nowNanos)
                .max()
                .orElse(0);
    }

    private Set<Long> getBusyIds() {
        Set<Long> busyIds = new HashSet<>(contendedIds);
        runningByWorker
                .values()
                .forEach(batch -> batch.commands().forEach(queued -> busyIds.addAll(queued.getProductIds())));
        return busyIds;
    }
}
