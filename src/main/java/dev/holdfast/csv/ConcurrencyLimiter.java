package dev.holdfast.csv;

import dev.holdfast.platform.error.ApiException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Limits concurrent calls with a fair semaphore. */
final class ConcurrencyLimiter {
    private static final Duration ACQUIRE_TIMEOUT = Duration.ofMinutes(5);

    interface IoCallable<T> {
        T run() throws IOException;
    }

    private final Semaphore permits;
    private final String busyMessage;

    ConcurrencyLimiter(int permits, String busyMessage) {
        this.permits = new Semaphore(permits, true);
        this.busyMessage = busyMessage;
    }

    <T> T callWithPermit(IoCallable<T> task) throws IOException {
        try {
            if (!permits.tryAcquire(ACQUIRE_TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
                throw ApiException.busy(busyMessage);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ApiException.busy(busyMessage);
        }
        try {
            return task.run();
        } finally {
            permits.release();
        }
    }
}
