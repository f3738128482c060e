package dev.holdfast.platform.batch;

import java.util.List;

/** Decides which of a {@link BatchQueue}'s tasks a free worker runs next. */
public interface BatchScheduler<T> {
    interface TaskSource<T> {
        /** Waits for at least one task. Returns none only once the queue is closed and drained. */
        List<T> takeTasks(int maxCount) throws InterruptedException;

        /** Never waits. */
        List<T> pollTasks(int maxCount);
    }

    /** Returns a mutable list, which is empty only if {@link TaskSource#takeTasks} was. */
    List<T> takeBatch(TaskSource<T> source) throws InterruptedException;

    /** Gets the same list when its handler has returned. */
    default void finishBatch(List<T> batch) {}
}
