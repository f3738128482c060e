package dev.holdfast.faultinjection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** An instance is killed, suspended or stopped with a batch written and not yet committed. */
class InstanceFaultIT extends AbstractFaultInjectionIT {
    @Test
    void anInstanceKilledInMidBatchLosesAndDoublesNothing() {
        BackgroundOrderClients orderClients = startClients(firstInstance, secondInstance);
        try (orderClients) {
            orderClients.awaitSales();
            try (var commit = firstProxy.interceptNextCommit()) {
                commit.awaitArrival();
                firstInstance.kill();
                // The batch commits, but no instance remains to send the response.
            }
            orderClients.awaitSales();
        }
        assertThat(orderClients.getRetryReasons()).contains(BackgroundOrderClients.NO_RESPONSE);
        RESPONSE_LIMIT.assertMet("Maximum latency around a kill", orderClients.getMaxLatency());
    }

    @Test
    void aSuspendedInstanceBlocksOnlyTheProductsThatItLocked() {
        TestProduct locked = createProduct(2);
        TestOrderRequest inFlightOrder = TestOrderRequest.of(locked);
        CompletableFuture<ApiResponse> lateResponse;

        BackgroundOrderClients others = startClients(secondInstance);
        try (others;
                var commit = firstProxy.interceptNextCommit()) {
            lateResponse = sendInBackground(firstInstance, inFlightOrder);
            commit.awaitArrival();
            firstInstance.suspend();
            try {
                // Together these outlast the lease in Redis.
                for (TestOrderRequest purchase : List.of(inFlightOrder, TestOrderRequest.of(locked))) {
                    RESPONSE_LIMIT.assertMet(
                            "503 for a suspended instance's product",
                            () -> sendOrder(secondInstance, purchase).expectProblem(503, "BUSY"));
                    others.awaitSales();
                }
                // The database ends the idle transaction, and the product sells again.
                sendWithRetry(secondInstance, inFlightOrder).expectStatus(201);
                sendOrder(secondInstance, TestOrderRequest.of(locked)).expectStatus(201);
            } finally {
                firstInstance.resume();
            }
        }

        assertThat(others.getRetryReasons()).isEmpty();
        RESPONSE_LIMIT.assertMet("Maximum latency for other products", others.getMaxLatency());
        lateResponse.join().expectProblem(503, "BUSY");
        sendWithRetry(firstInstance, inFlightOrder).expectStatus(201);
        sendWithRetry(firstInstance, TestOrderRequest.of(locked)).expectProblem(409, "OUT_OF_STOCK");
    }

    @Test
    void acceptedRequestsAreAnsweredBeforeAnInstanceStops() throws Exception {
        TestProduct mug = createProduct(LARGE_STOCK_QUANTITY);
        TestProduct held = createProduct(1);
        var accepted = new ArrayList<RawHttpConnection>();

        try (BackgroundOrderClients orderClients = startClients(secondInstance);
                Connection lockConnection = lockStockRows(List.of(held))) {
            // One request is deferred by its row lock, one is committing, and the rest are queued.
            long timeouts = countLockTimeouts(firstInstance);
            accepted.add(openAcceptedRequest(held));
            LatencyLimit.waitUntil("a lock timeout", () -> countLockTimeouts(firstInstance) > timeouts);
            try (var commit = firstProxy.interceptNextCommit()) {
                accepted.add(openAcceptedRequest(mug));
                commit.awaitArrival();
                for (int i = 0; i < 20; i++) {
                    accepted.add(openAcceptedRequest(mug));
                }
                firstInstance.terminate();
                LatencyLimit.waitUntil(
                        "the shutdown to begin",
                        () -> firstInstance.readLog().contains("Commencing graceful shutdown"));
                lockConnection.rollback();
                commit.complete(DatabaseFaultProxy.CommitOutcome.DELIVERED);
            }

            for (RawHttpConnection connection : accepted) {
                try (connection) {
                    verifier.recordResponse(connection.readResponse()).expectStatus(201);
                }
            }
            assertThat(firstInstance.awaitExit()).as("the exit code of SIGTERM").isEqualTo(143);
            orderClients.awaitSales();
            assertThat(orderClients.getRetryReasons()).isEmpty();
        } finally {
            firstInstance.kill();
        }
    }

    private static RawHttpConnection openAcceptedRequest(TestProduct item) throws IOException {
        var connection = new RawHttpConnection(firstInstance);
        TestOrderRequest purchase = TestOrderRequest.of(item);
        connection.sendHeadersOnly(purchase);
        connection.sendBody(purchase);
        return connection;
    }
}
