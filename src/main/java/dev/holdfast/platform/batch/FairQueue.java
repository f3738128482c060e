package dev.holdfast.platform.batch;

import dev.holdfast.platform.batch.BatchQueue.BatchTask;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Waiting tasks, in a bounded queue for each key. Sub-queues share every batch evenly, so a long one starves no other. */
final class FairQueue<T extends BatchTask<?>> implements BatchScheduler.TaskSource<T> {
    private static final int SUB_QUEUE_CAPACITY = 10_000;

    private static final class SubQueue<T> {
        final Queue<T> tasks = new ArrayDeque<>();
        int weightInBatch;
    }

    private final Map<Object, SubQueue<T>> subQueues = new HashMap<>();

    /** The least recently served sub-queue comes first, and wins a tie. */
    private final Deque<SubQueue<T>> roundRobinOrder = new ArrayDeque<>();

    private boolean isOpen = true;

    synchronized boolean offer(T task) {
        SubQueue<T> subQueue = subQueues.computeIfAbsent(task.getQueueKey(), name -> {
            roundRobinOrder.add(new SubQueue<>());
            return roundRobinOrder.getLast();
        });
        if (!isOpen || subQueue.tasks.size() == SUB_QUEUE_CAPACITY) {
            return false;
        }
        subQueue.tasks.add(task);
        notifyAll();
        return true;
    }

    /** Waits for at least one task. The batch is empty only once the queue is closed and drained. */
    synchronized List<T> takeBatch(int maxTasks, int maxWeight) throws InterruptedException {
        while (isOpen && findNextSubQueue() == null) {
            wait();
        }
        return pollBatch(maxTasks, maxWeight);
    }

    @Override
    public List<T> takeTasks(int maxCount) throws InterruptedException {
        return takeBatch(maxCount, BatchQueue.MAX_BATCH_WEIGHT);
    }

    @Override
    public List<T> pollTasks(int maxCount) {
        return pollBatch(maxCount, BatchQueue.MAX_BATCH_WEIGHT);
    }

    private synchronized List<T> pollBatch(int maxTasks, int maxWeight) {
        roundRobinOrder.forEach(subQueue -> subQueue.weightInBatch = 0);
        List<T> batch = new ArrayList<>();
        int weight = 0;
        for (SubQueue<T> subQueue = findNextSubQueue();
                subQueue != null && batch.size() < maxTasks;
                subQueue = findNextSubQueue()) {
            int taskWeight = subQueue.tasks.element().getWeight();
            if (weight + taskWeight > maxWeight && !batch.isEmpty()) {
                break;
            }
            batch.add(subQueue.tasks.remove());
            weight += taskWeight;
            subQueue.weightInBatch += taskWeight;
            roundRobinOrder.remove(subQueue);
            roundRobinOrder.add(subQueue);
        }
        return batch;
    }

    /** The non-empty sub-queue with the lowest {@code weightInBatch}. */
    private @Nullable SubQueue<T> findNextSubQueue() {
        SubQueue<T> next = null;
        for (SubQueue<T> subQueue : roundRobinOrder) {
            if (!subQueue.tasks.isEmpty() && (next == null || subQueue.weightInBatch < next.weightInBatch)) {
                next = subQueue;
            }
        }
        return next;
    }

    synchronized void close() {
        isOpen = false;
        notifyAll();
    }
}
