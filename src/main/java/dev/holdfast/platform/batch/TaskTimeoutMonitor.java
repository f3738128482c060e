package dev.holdfast.platform.batch;

import dev.holdfast.platform.error.ApiException;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Fails the tasks whose callers have waited too long. One sweep serves them all, because a timed wait on a virtual thread
 * schedules and cancels a timer, and that wakes another thread twice for each order.
 */
final class TaskTimeoutMonitor implements AutoCloseable {
    private static final long SWEEP_INTERVAL_MILLIS = 100;

    private record Wait(BatchQueue.BatchTask<?> task, long startNanos) {}

    private final Queue<Wait> waits = new ConcurrentLinkedQueue<>();
    private final Duration timeout;

    /** Not Spring's scheduler, which stops at SIGTERM while callers still wait. */
    private final ScheduledExecutorService sweeper;

    TaskTimeoutMonitor(String name, Duration timeout) {
        this.timeout = timeout;
        this.sweeper = Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory(name + "-timeouts-"));
        var _ = sweeper.scheduleWithFixedDelay(
                this::failOverdueTasks, SWEEP_INTERVAL_MILLIS, SWEEP_INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
    }

    void watchTask(BatchQueue.BatchTask<?> task) {
        waits.add(new Wait(task, System.nanoTime()));
    }

    private void failOverdueTasks() {
        long nowNanos = System.nanoTime();
        waits.removeIf(wait -> {
            if (nowNanos - wait.startNanos() > timeout.toNanos()) {
                wait.task()
                        .fail(ApiException.busy("The command did not complete within " + timeout.toMillis() + " ms."));
            }
            return wait.task().isDone();
        });
    }

    /** No caller is left waiting for a sweep that will not come. */
    @Override
    public void close() {
        sweeper.shutdown();
        waits.forEach(wait -> wait.task().fail(ApiException.busy("This instance is stopping.")));
    }
}
