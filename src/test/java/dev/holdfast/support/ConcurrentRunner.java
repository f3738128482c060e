package dev.holdfast.support;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Runs tasks on a thread each, all started simultaneously. */
public final class ConcurrentRunner {
    private ConcurrentRunner() {}

    public interface Task<T> {
        T run(int number) throws Exception;
    }

    /** The results in the order of the tasks' numbers. A task that throws fails the test. */
    public static <T> List<T> runConcurrently(int tasks, Task<T> task) {
        var startBarrier = new CountDownLatch(tasks);
        List<Callable<T>> runners = IntStream.range(0, tasks)
                .<Callable<T>>mapToObj(number -> () -> {
                    startBarrier.countDown();
                    startBarrier.await();
                    return task.run(number);
                })
                .toList();
        var threads = Executors.newFixedThreadPool(tasks);
        try {
            var results = new ArrayList<T>();
            for (Future<T> result : threads.invokeAll(runners, 3, TimeUnit.MINUTES)) {
                if (result.isCancelled()) {
                    throw new AssertionError("A task never finished");
                }
                results.add(result.get());
            }
            return results;
        } catch (ExecutionException e) {
            throw new AssertionError("A task failed: " + e.getCause(), e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        } finally {
            threads.shutdownNow();
        }
    }

    /** How many responses had each {@link ApiResponse#getOutcome}. */
    public static Map<String, Long> countOutcomes(List<ApiResponse> responses) {
        return responses.stream().collect(groupingBy(ApiResponse::getOutcome, counting()));
    }
}
