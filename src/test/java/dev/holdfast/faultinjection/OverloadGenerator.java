package dev.holdfast.faultinjection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ApplicationProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Thousands of clients, each with an order always in flight. They retry with their keys and ignore Retry-After. */
final class OverloadGenerator implements AutoCloseable {
    private final ConsistencyVerifier verifier;
    private final ApplicationProcess instance;
    private final List<Map<String, Object>> lines;
    private final Map<RawHttpConnection, TestOrderRequest> inFlight = new LinkedHashMap<>();
    private final AtomicInteger soldCount = new AtomicInteger();
    private final AtomicInteger rejectedCount = new AtomicInteger();
    private final Instant end = Instant.now().plus(LatencyLimit.WAIT_TIMEOUT.multipliedBy(2));
    private final CompletableFuture<Void> running;
    private volatile boolean isActive = true;

    OverloadGenerator(
            ConsistencyVerifier verifier, ApplicationProcess instance, int clients, List<Map<String, Object>> lines) {
        this.verifier = verifier;
        this.instance = instance;
        this.lines = lines;
        this.running = CompletableFuture.runAsync(() -> runClients(clients), task -> new Thread(task).start());
    }

    void awaitRejections(int count) {
        awaitIncrease(rejectedCount, count);
    }

    void awaitSales(int count) {
        awaitIncrease(soldCount, count);
    }

    private void awaitIncrease(AtomicInteger responses, int count) {
        int targetCount = responses.get() + count;
        LatencyLimit.waitUntil(count + " more answers", () -> {
            running.getNow(null);
            return responses.get() >= targetCount;
        });
    }

    private void runClients(int clients) {
        try {
            while (isActive && inFlight.size() < clients) {
                send(new RawHttpConnection(instance), TestOrderRequest.of(lines));
            }
            while (!inFlight.isEmpty()) {
                assertThat(Instant.now())
                        .as("every request is answered in time")
                        .isBefore(end);
                for (RawHttpConnection connection : List.copyOf(inFlight.keySet())) {
                    if (connection.hasResponse()) {
                        handleResponse(connection, verifier.recordResponse(connection.readResponse()));
                    }
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void handleResponse(RawHttpConnection connection, ApiResponse response) throws IOException {
        TestOrderRequest next = inFlight.remove(connection);
        if (response.status() == 201) {
            soldCount.incrementAndGet();
            next = TestOrderRequest.of(lines);
        } else {
            response.expectProblem(503, "BUSY");
            assertThat(response.getHeader("Retry-After")).isNotNull();
            rejectedCount.incrementAndGet();
        }
        boolean isConnectionClosed = "close".equals(response.getHeader("Connection"));
        if (isConnectionClosed || !isActive) {
            connection.close();
        }
        if (isActive) {
            send(isConnectionClosed ? new RawHttpConnection(instance) : connection, next);
        }
    }

    private void send(RawHttpConnection connection, TestOrderRequest purchase) throws IOException {
        inFlight.put(connection, purchase);
        connection.sendOrder(purchase);
    }

    /** Waits for pending responses, and fails if any was neither an order nor a well-formed 503. */
    @Override
    public void close() throws IOException {
        isActive = false;
        try {
            running.join();
        } finally {
            for (RawHttpConnection connection : inFlight.keySet()) {
                connection.close();
            }
        }
    }
}
