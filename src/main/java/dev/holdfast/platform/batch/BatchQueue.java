package dev.holdfast.platform.batch;

import static java.util.Objects.requireNonNull;

import dev.holdfast.platform.Operation;
import dev.holdfast.platform.Workload;
import dev.holdfast.platform.error.ApiException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Hands whatever is waiting to a worker as one batch. It never waits for more, so a lone caller is served at once and
 * batches grow only with the load.
 */
public final class BatchQueue<T extends BatchQueue.BatchTask<?>> implements AutoCloseable {
    /** No batch is heavier, unless a single task is. */
    public static final int MAX_BATCH_WEIGHT = 4_000;

    private static final Logger log = LoggerFactory.getLogger(BatchQueue.class);
    private static final Duration RESULT_TIMEOUT = Duration.ofSeconds(10);

    /** One caller's share of a batch. */
    public static class BatchTask<R> {
        private final CompletableFuture<R> future = new CompletableFuture<>();

        /** Tasks keep their order within a queue key, and never wait for another key's tasks to finish. */
        public Object getQueueKey() {
            return getClass();
        }

        public int getWeight() {
            return 1;
        }

        public final void complete(R result) {
            future.complete(result);
        }

        public final void fail(RuntimeException failure) {
            future.completeExceptionally(failure);
        }

        public final boolean isDone() {
            return future.isDone();
        }

        /** For a caller that does not block. The listener gets the failure, or null. */
        public final CompletableFuture<Void> whenComplete(Consumer<@Nullable Throwable> listener) {
            return future.handle((result, failure) -> failure).thenAccept(listener);
        }
    }

    private final FairQueue<T> queue = new FairQueue<>();
    private final BatchScheduler<T> scheduler;
    private final Consumer<List<T>> handler;
    private final ExecutorService workers;
    private final TaskTimeoutMonitor timeouts;

    public BatchQueue(String name, Workload workload, int workerCount, int batchSize, Consumer<List<T>> handler) {
        this(name, workload, workerCount, source -> source.takeTasks(batchSize), handler);
    }

    public BatchQueue(
            String name, Workload workload, int workerCount, BatchScheduler<T> scheduler, Consumer<List<T>> handler) {
        this.scheduler = scheduler;
        this.handler = handler;
        this.timeouts = new TaskTimeoutMonitor(name, RESULT_TIMEOUT);
        this.workers = Executors.newFixedThreadPool(workerCount, new CustomizableThreadFactory(name + "-"));
        for (int i = 0; i < workerCount; i++) {
            workers.execute(() -> new Operation(workload, name).bind().run(this::processBatches));
        }
    }

    public void submit(T task) {
        if (!queue.offer(task)) {
            task.fail(ApiException.busy("Too many requests are waiting."));
        }
    }

    /** Blocks for the result of a submitted task. One that times out is dropped, unless it is already running. */
    public <R> R awaitResult(BatchTask<R> task) {
        timeouts.watchTask(task);
        try {
            return task.future.get();
        } catch (ExecutionException e) {
            throw (RuntimeException) requireNonNull(e.getCause());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw ApiException.busy("This instance is stopping.");
        }
    }

    private void processBatches() {
        try {
            for (List<T> batch = scheduler.takeBatch(queue); !batch.isEmpty(); batch = scheduler.takeBatch(queue)) {
                batch.removeIf(BatchTask::isDone);
                processBatch(batch);
                scheduler.finishBatch(batch);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void processBatch(List<T> batch) {
        try {
            if (!batch.isEmpty()) {
                handler.accept(batch);
            }
        } catch (RuntimeException e) {
            batch.forEach(task -> task.fail(e));
        } catch (Error e) {
            // A dead worker would leave an instance that reports ready but never responds.
            log.error("A batch failed", e);
            batch.forEach(task -> task.fail(ApiException.busy("The request could not be finished.")));
        }
    }

    /** Finishes what is waiting. Workers are not interrupted, because that would close the embedded database's file. */
    @Override
    public void close() {
        queue.close();
        workers.shutdown();
        try {
            if (!workers.awaitTermination(RESULT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)) {
                log.warn("Stopping while a batch is still running");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            timeouts.close();
        }
    }
}
