package dev.holdfast.platform.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FairQueueTest {
    private static final class Work extends BatchQueue.BatchTask<Void> {
        private final String queueName;
        private final int weight;

        Work(String queueName, int weight) {
            this.queueName = queueName;
            this.weight = weight;
        }

        @Override
        public String getQueueKey() {
            return queueName;
        }

        @Override
        public int getWeight() {
            return weight;
        }
    }

    private final FairQueue<Work> fairQueue = new FairQueue<>();

    @Test
    void paymentsDoNotWaitForABacklogOfLargeOrders() throws InterruptedException {
        addTasks(100, "order", 2_000);
        addTasks(3, "payment", 1);

        assertThat(takeTasks(500)).containsExactly("order", "payment", "payment", "payment");
    }

    @Test
    void queuesAlternateEvenInBatchesOfOne() throws InterruptedException {
        addTasks(10, "timeout", 1);
        addTasks(10, "order", 1);

        assertThat(List.of(takeTasks(1), takeTasks(1), takeTasks(1)))
                .containsExactly(List.of("timeout"), List.of("order"), List.of("timeout"));
    }

    @Test
    void aFullQueueRejectsOnlyItsOwnTaskType() {
        addTasks(10_000, "order", 1);

        assertThat(fairQueue.offer(new Work("order", 1))).isFalse();
        assertThat(fairQueue.offer(new Work("payment", 1))).isTrue();
    }

    @Test
    void tasksQueuedBeforeCloseAreStillProcessed() throws InterruptedException {
        addTasks(1, "order", 1);
        fairQueue.close();

        assertThat(fairQueue.offer(new Work("order", 1))).isFalse();
        assertThat(takeTasks(500)).containsExactly("order");
        assertThat(takeTasks(500)).isEmpty();
    }

    private void addTasks(int count, String queueName, int weight) {
        for (int i = 0; i < count; i++) {
            assertThat(fairQueue.offer(new Work(queueName, weight))).isTrue();
        }
    }

    private List<String> takeTasks(int taskCount) throws InterruptedException {
        return fairQueue.takeBatch(taskCount, BatchQueue.MAX_BATCH_WEIGHT).stream()
                .map(Work::getQueueKey)
                .toList();
    }
}
