package dev.holdfast.platform.admission;

import static java.util.Objects.requireNonNull;

import dev.holdfast.platform.Operation;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.Workload;
import dev.holdfast.platform.error.ApiException;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * Limits the concurrent requests of each {@link Workload}. It runs after authorization and reads a JSON body before it
 * takes a permit, so that neither an unauthorized nor a slow client holds one.
 */
@Component
@Order(0)
class AdmissionControlFilter extends HttpFilter {
    /** A request waits this long before its 503, because rejecting it and receiving its retry costs as much as serving it. */
    private static final Duration QUEUE_TIMEOUT = Duration.ofSeconds(1);

    private static final long MAX_BUFFERED_BYTES = 32L << 20;

    /** Bodies up to this size are exempt from {@link #MAX_BUFFERED_BYTES}. All of them together are a few megabytes. */
    private static final int SMALL_BODY_BYTES = 4096;

    /** Their bodies are streamed to disk. */
    private static final Set<String> UPLOAD_PATHS =
            Set.of("/api/v1/admin/imports/stock", "/api/v1/admin/imports/products", "/console/spreadsheets/import");

    private final Map<Workload, Semaphore> permits = new EnumMap<>(Workload.class);
    private final AtomicLong bufferedBytes = new AtomicLong();

    private final OrderBacklogGate gate;

    AdmissionControlFilter(OrderBacklogGate gate) {
        this.gate = gate;
        for (Workload workload : Workload.values()) {
            permits.put(workload, new Semaphore(workload.getMaxConcurrentRequests(), true));
        }
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        long waitedNanos = RequestExecutor.takeWaitNanos();
        if (request.getQueryString() != null && request.getQueryString().contains("%00")) {
            throw ApiException.invalid("query", "must not contain NUL");
        }
        String path = request.getServletPath();
        boolean isUpload = UPLOAD_PATHS.contains(path);
        var limited =
                new LimitedRequest(request, isUpload ? RequestLimits.MAX_CSV_BYTES : RequestLimits.MAX_JSON_BYTES);
        try {
            if (!isUpload && path.startsWith("/api/")) {
                limited.bufferBody(this::reserveBufferedBytes);
            }
            Semaphore permit = acquirePermit(Operation.getCurrent().workload(), QUEUE_TIMEOUT.toNanos() - waitedNanos);
            try {
                chain.doFilter(limited, response);
            } finally {
                permit.release();
            }
        } finally {
            bufferedBytes.addAndGet(-limited.getBufferedByteCount());
        }
    }

    private void reserveBufferedBytes(int addedBytes, long bodyBytes) {
        if (bufferedBytes.addAndGet(addedBytes) > MAX_BUFFERED_BYTES && bodyBytes > SMALL_BODY_BYTES) {
            throw ApiException.busy("Request bodies in progress exceed " + (MAX_BUFFERED_BYTES >> 20) + " MiB.");
        }
    }

    private Semaphore acquirePermit(Workload workload, long timeoutNanos) {
        Semaphore semaphore = requireNonNull(permits.get(workload));
        try {
            if (semaphore.tryAcquire(0, TimeUnit.NANOSECONDS) || awaitPermit(workload, semaphore, timeoutNanos)) {
                return semaphore;
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        throw ApiException.busy("The limit of " + workload.getMaxConcurrentRequests() + " concurrent "
                + workload.getLabel() + " requests is reached.");
    }

    private boolean awaitPermit(Workload workload, Semaphore semaphore, long timeoutNanos) throws InterruptedException {
        if (workload != Workload.ORDERS) {
            return semaphore.tryAcquire(timeoutNanos, TimeUnit.NANOSECONDS);
        }
        gate.addWaitingOrder();
        try {
            return semaphore.tryAcquire(timeoutNanos, TimeUnit.NANOSECONDS);
        } finally {
            gate.removeWaitingOrder();
        }
    }
}
