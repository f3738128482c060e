package dev.holdfast.platform.admission;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Runs each request on a virtual thread. Tomcat allocates about 90 kB of buffers for a request in progress, so those
 * beyond what the heap can hold wait here first, where they have none.
 */
final class RequestExecutor implements Executor {
    private static final long HEAP_BYTES_PER_REQUEST = 180 << 10;
    private static final ScopedValue<AtomicLong> ARRIVAL_NANOS = ScopedValue.newInstance();

    private final ThreadFactory threads = Thread.ofVirtual().name("http").factory();
    private final Semaphore bufferPermits =
            new Semaphore((int) (getOldGenerationBytes() / HEAP_BYTES_PER_REQUEST), true);

    private final OrderBacklogGate gate;

    RequestExecutor(OrderBacklogGate gate) {
        this.gate = gate;
    }

    /** Buffers are long-lived, and the serial and parallel collectors keep those in two thirds of the heap. */
    private static long getOldGenerationBytes() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getUsage().getMax())
                .max()
                .orElseThrow();
    }

    @Override
    public void execute(Runnable request) {
        var arrivalNanos = new AtomicLong(System.nanoTime());
        threads.newThread(() -> {
                    gate.awaitOpen();
                    bufferPermits.acquireUninterruptibly();
                    try {
                        ScopedValue.where(ARRIVAL_NANOS, arrivalNanos).run(request);
                    } finally {
                        bufferPermits.release();
                    }
                })
                .start();
    }

    /** How long the current request waited here. It is 0 for later requests that the same task reads from the connection. */
    static long takeWaitNanos() {
        long arrivalNanos = ARRIVAL_NANOS.isBound() ? ARRIVAL_NANOS.get().getAndSet(0) : 0;
        return arrivalNanos == 0 ? 0 : System.nanoTime() - arrivalNanos;
    }
}
