package dev.holdfast.inventory.lock;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** The lock among the threads of one instance. Requests that share a product are granted in arrival order. */
public final class LocalStockLock implements StockLock {
    private final ReentrantLock mutex = new ReentrantLock();
    private final Condition released = mutex.newCondition();

    /** The products of each request, held or waiting, by its token. Any thread may release one. */
    private final SequencedMap<Object, Set<Long>> requests = new LinkedHashMap<>();

    @Override
    public LockHandle acquire(Set<Long> productIds) {
        Object token = new Object();
        boolean isGranted = false;
        mutex.lock();
        try {
            requests.put(token, productIds);
            long remainingNanos = ACQUIRE_TIMEOUT.toNanos();
            while (!isGrantable(token, productIds) && remainingNanos > 0) {
                remainingNanos = released.awaitNanos(remainingNanos);
            }
            isGranted = remainingNanos > 0;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } finally {
            mutex.unlock();
        }
        return new LockHandle(isGranted, () -> release(token));
    }

    private boolean isGrantable(Object token, Set<Long> productIds) {
        return requests.entrySet().stream()
                .takeWhile(request -> !request.getKey().equals(token))
                .allMatch(earlier -> Collections.disjoint(earlier.getValue(), productIds));
    }

    private void release(Object token) {
        mutex.lock();
        try {
            requests.remove(token);
            released.signalAll();
        } finally {
            mutex.unlock();
        }
    }
}
