package dev.holdfast.faultinjection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * Clients that order without pause, and pay for or cancel some of their orders. After a 503 or a broken connection
 * they send the same request to the next instance.
 */
final class BackgroundOrderClients implements AutoCloseable {
    static final String NO_RESPONSE = "no answer";
    private static final int CLIENT_COUNT = 8;
    private static final Duration BACK_OFF = Duration.ofMillis(50);

    private final ConsistencyVerifier verifier;
    private final TestProduct item;
    private final List<ApplicationProcess> instances;
    private final Set<String> retryReasons = ConcurrentHashMap.newKeySet();
    private final AtomicInteger orders = new AtomicInteger();
    private final LongAccumulator slowestNanos = new LongAccumulator(Math::max, 0);
    private final ExecutorService threads = Executors.newFixedThreadPool(CLIENT_COUNT);
    private final List<CompletableFuture<Void>> clients;
    private volatile boolean isRunning = true;

    BackgroundOrderClients(ConsistencyVerifier verifier, TestProduct item, ApplicationProcess... instances) {
        this.verifier = verifier;
        this.item = item;
        this.instances = List.of(instances);
        this.clients = IntStream.range(0, CLIENT_COUNT)
                .mapToObj(client -> CompletableFuture.runAsync(() -> runClient(client), threads))
                .toList();
    }

    /** Returns once they have placed some more orders. */
    void awaitSales() {
        int targetCount = orders.get() + 5 * CLIENT_COUNT;
        LatencyLimit.waitUntil("more sales", () -> {
            clients.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
            return orders.get() >= targetCount;
        });
    }

    /** The outcomes that caused a retry. */
    Set<String> getRetryReasons() {
        return retryReasons;
    }

    Duration getMaxLatency() {
        return Duration.ofNanos(slowestNanos.get());
    }

    private void runClient(int client) {
        for (int n = 0; isRunning; n++) {
            TestOrderRequest purchase = TestOrderRequest.of(item);
            JsonNode order = sendWithRetry(
                            client,
                            shop -> shop.storefront()
                                    .withIdempotencyKey(purchase.getIdempotencyKey())
                                    .post("/orders", purchase.toBody()))
                    .expectStatus(201);
            orders.incrementAndGet();
            if (n % 4 == 1) {
                sendWithRetry(client + 1, shop -> shop.payOrder(order)).expectStatus(200);
            } else if (n % 4 == 3) {
                sendWithRetry(client + 1, shop -> shop.cancelOrder(order)).expectStatus(200);
            }
        }
    }

    private ApiResponse sendWithRetry(int first, Function<ShopApiFixture, ApiResponse> request) {
        Instant deadline = Instant.now().plus(LatencyLimit.WAIT_TIMEOUT);
        for (int attempt = first; Instant.now().isBefore(deadline); attempt++) {
            long start = System.nanoTime();
            try {
                ApiResponse response =
                        request.apply(instances.get(attempt % instances.size()).createShopFixture());
                slowestNanos.accumulate(System.nanoTime() - start);
                if (response.status() != 503) {
                    return verifier.recordResponse(response);
                }
                assertThat(response.getHeader("Retry-After"))
                        .as("Retry-After of %s", response)
                        .isNotNull();
                retryReasons.add(response.getOutcome());
            } catch (UncheckedIOException e) {
                retryReasons.add(NO_RESPONSE);
            }
            LockSupport.parkNanos(BACK_OFF.toNanos());
        }
        throw new AssertionError("A request never got through: " + retryReasons);
    }

    /** Lets each finish its purchase, and fails if any received an unexpected response. */
    @Override
    public void close() {
        isRunning = false;
        threads.shutdown();
        clients.forEach(CompletableFuture::join);
    }
}
