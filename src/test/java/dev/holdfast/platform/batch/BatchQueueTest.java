package dev.holdfast.platform.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.platform.Workload;
import dev.holdfast.platform.error.ApiException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BatchQueueTest {
    private static final class SquareTask extends BatchQueue.BatchTask<Integer> {
        final int number;

        SquareTask(int number) {
            this.number = number;
        }
    }

    private final BlockingQueue<List<Integer>> batches = new LinkedBlockingQueue<>();
    private final Semaphore batchPermits = new Semaphore(0);

    @AutoClose
    private final BatchQueue<SquareTask> queue =
            new BatchQueue<>("squares", Workload.BACKGROUND, 1, 3, this::processBatch);

    @Test
    void loneTaskRunsAtOnceAndLaterOnesShareBatchesInOrder() throws InterruptedException {
        submit(1);
        assertThat(batches.take()).containsExactly(1);

        List<SquareTask> waiting = Stream.of(2, 3, 4, 5).map(this::submit).toList();
        batchPermits.release(3);

        assertThat(waiting).extracting(queue::awaitResult).containsExactly(4, 9, 16, 25);
        assertThat(batches).containsExactly(List.of(2, 3, 4), List.of(5));
    }

    @Test
    void handlerFailureFailsItsBatchAndNotTheNext() {
        batchPermits.release(2);

        assertThatThrownBy(() -> queue.awaitResult(submit(Integer.MAX_VALUE))).isInstanceOf(ArithmeticException.class);
        assertThat(queue.awaitResult(submit(3))).isEqualTo(9);
    }

    @Test
    void closingFinishesWaitingTasksAndRejectsNewOnes() {
        SquareTask waiting = submit(2);
        batchPermits.release();

        queue.close();

        assertThat(waiting.isDone()).isTrue();
        assertThatThrownBy(() -> queue.awaitResult(submit(3))).isInstanceOf(ApiException.class);
    }

    @Test
    void watchedTaskFailsAfterItsTimeoutUnlessItHasAResult() {
        var overdue = new SquareTask(2);
        var completed = new SquareTask(3);
        completed.complete(9);

        try (var timeouts = new TaskTimeoutMonitor("test", Duration.ofMillis(1))) {
            timeouts.watchTask(completed);
            timeouts.watchTask(overdue);

            assertThatThrownBy(() -> queue.awaitResult(overdue)).hasMessageContaining("within 1 ms");
            assertThat(queue.awaitResult(completed)).isEqualTo(9);
        }
    }

    private SquareTask submit(int number) {
        var task = new SquareTask(number);
        queue.submit(task);
        return task;
    }

    private void processBatch(List<SquareTask> batch) {
        batches.add(batch.stream().map(task -> task.number).toList());
        batchPermits.acquireUninterruptibly();
        batch.forEach(task -> task.complete(Math.multiplyExact(task.number, task.number)));
    }
}
