package dev.holdfast.faultinjection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Redis only reduces contention, so its failure is never visible to clients. */
class RedisFaultIT extends AbstractFaultInjectionIT {
    /** The latency that a call to a suspended Redis adds to an order. */
    private static final LatencyLimit REDIS_TIMEOUT = new LatencyLimit(Duration.ofMillis(200));

    @Test
    void instancesStartAndSellWithoutRedisAndUseItOnceAvailable() {
        firstInstance.kill();
        secondInstance.kill();
        redis.kill();
        try {
            startStoppedInstances();
            assertNoOrderFailsAcross(() -> {});
        } finally {
            redis.restart();
        }
        assertLockingResumes();
    }

    @Test
    void noOrderFailsWhenRedisIsKilled() {
        assertLockingResumes();
        try {
            assertNoOrderFailsAcross(redis::kill);
        } finally {
            redis.restart();
        }
        assertLockingResumes();
    }

    @Test
    void noOrderFailsWhenRedisIsSuspended() {
        assertLockingResumes();
        try {
            assertNoOrderFailsAcross(redis::suspend);
        } finally {
            redis.resume();
        }
        assertLockingResumes();
    }

    @Test
    void afterASecondNoOrderWaitsForASuspendedRedisEvenIfTheShopWasIdle() {
        TestProduct mug = createProduct(LARGE_STOCK_QUANTITY);
        Duration minLatency = LatencyLimit.WAIT_TIMEOUT;
        // An order that calls Redis is always slow. One that does not may be slow once, on a busy machine.
        for (int round = 0; round < 3; round++) {
            assertLockingResumes();
            redis.suspend();
            try {
                Instant aSecondLater =
                        Instant.now().plus(LatencyLimit.ofSeconds(1).getScaledDuration());
                LatencyLimit.waitUntil("a second to pass", () -> Instant.now().isAfter(aSecondLater));
                Instant start = Instant.now();
                sendOrder(firstInstance, TestOrderRequest.of(mug)).expectStatus(201);
                minLatency = Collections.min(List.of(minLatency, Duration.between(start, Instant.now())));
            } finally {
                redis.resume();
            }
        }
        REDIS_TIMEOUT.assertMet("The first order after Redis froze", minLatency);
    }

    @Test
    void aLockFlushedWhileHeldDoesNotSellTheLastUnitTwice() {
        assertLockingResumes();
        TestProduct last = createProduct(1);
        CompletableFuture<ApiResponse> first;
        CompletableFuture<ApiResponse> second;

        try (var commit = firstProxy.interceptNextCommit()) {
            first = sendInBackground(firstInstance, TestOrderRequest.of(last));
            commit.awaitArrival();
            assertThat(redis.sendCommand("FLUSHALL")).isEqualTo("+OK");
            long timeouts = countLockTimeouts(secondInstance);
            second = sendInBackground(secondInstance, TestOrderRequest.of(last));
            LatencyLimit.waitUntil(
                    "the second order to reach the row", () -> countLockTimeouts(secondInstance) > timeouts);
        }

        first.join().expectStatus(201);
        second.join().expectProblem(409, "OUT_OF_STOCK");
        assertNoOrderFailsAcross(() -> {
            redis.sendCommand("FLUSHALL");
            redis.sendCommand("SCRIPT FLUSH");
        });
        assertLockingResumes();
    }

    private void assertNoOrderFailsAcross(Runnable fault) {
        BackgroundOrderClients orderClients = startClients(firstInstance, secondInstance);
        try (orderClients) {
            orderClients.awaitSales();
            fault.run();
            orderClients.awaitSales();
            orderClients.awaitSales();
        }
        assertThat(orderClients.getRetryReasons()).isEmpty();
    }

    private void assertLockingResumes() {
        TestProduct mug = createProduct(LARGE_STOCK_QUANTITY);
        LatencyLimit.waitUntil("east to lock in Redis", () -> usesRedisLock(firstInstance, firstProxy, mug));
        LatencyLimit.waitUntil("west to lock in Redis", () -> usesRedisLock(secondInstance, secondProxy, mug));
    }

    private boolean usesRedisLock(ApplicationProcess instance, DatabaseFaultProxy proxy, TestProduct item) {
        if (isLockTaken()) {
            // Left over from before the fault, until its lease ends.
            return false;
        }
        try (var commit = proxy.interceptNextCommit()) {
            var order = sendInBackground(instance, TestOrderRequest.of(item));
            commit.awaitArrival();
            boolean locked = isLockTaken();
            commit.complete(DatabaseFaultProxy.CommitOutcome.DELIVERED);
            order.join().expectStatus(201);
            return locked;
        }
    }

    private static boolean isLockTaken() {
        return redis.sendCommand("EXISTS holdfast:stock").equals(":1");
    }
}
