package dev.holdfast.faultinjection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.faultinjection.DatabaseFaultProxy.CommitOutcome;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The database crashes, loses a connection, or has rows locked by another session. */
class DatabaseFaultIT extends AbstractFaultInjectionIT {
    @Test
    void withoutItsDatabaseAnInstanceRejectsQuicklyAndThenRecovers() {
        TestProduct mug = createProduct(LARGE_STOCK_QUANTITY);
        try (BackgroundOrderClients orderClients = startClients(firstInstance, secondInstance)) {
            orderClients.awaitSales();
            try (var commit = firstProxy.interceptNextCommit()) {
                commit.awaitArrival();
                databaseServer.kill();
            }
            try {
                RESPONSE_LIMIT.assertMet("Readiness going down", () -> awaitReadiness(503));
                RESPONSE_LIMIT.assertMet(
                        "503 for 200 orders without a database",
                        () -> assertThat(ConcurrentRunner.countOutcomes(ConcurrentRunner.runConcurrently(
                                        200,
                                        n -> sendOrder(
                                                n % 2 == 0 ? firstInstance : secondInstance,
                                                TestOrderRequest.of(mug)))))
                                .containsOnlyKeys("503 BUSY"));
                RESPONSE_LIMIT.assertMet(
                        "503 for a read without a database",
                        () -> secondInstance
                                .createAnonymousClient()
                                .get(mug.getPath())
                                .expectProblem(503, "BUSY"));
                firstInstance
                        .createAnonymousClient()
                        .withRootPath()
                        .get("/actuator/health/liveness")
                        .expectStatus(200);
            } finally {
                databaseServer.restart();
            }
            LatencyLimit.ofSeconds(30).assertMet("Readiness coming back", () -> awaitReadiness(200));
            orderClients.awaitSales();

            assertThat(orderClients.getRetryReasons()).containsOnly("503 BUSY");
            RESPONSE_LIMIT.assertMet("Maximum latency around the outage", orderClients.getMaxLatency());
        }
    }

    @Test
    void aCommitThatNeverArrivedIsMadeByTheRetry() {
        TestOrderRequest purchase = TestOrderRequest.of(createProduct(1));

        interruptCommit(purchase, CommitOutcome.CUT_BEFORE_THE_SERVER_GETS_IT);

        assertThat(findStoredOrderIds(purchase)).isEmpty();
        assertRetriesGetOneOrder(purchase);
    }

    @Test
    void aCommitWhoseReplyWasLostIsFoundByTheRetry() {
        TestOrderRequest purchase = TestOrderRequest.of(createProduct(1));

        interruptCommit(purchase, CommitOutcome.CUT_BEFORE_THE_REPLY);

        List<String> committed = findStoredOrderIds(purchase);
        assertThat(committed).hasSize(1);
        assertRetriesGetOneOrder(purchase);
        assertThat(findStoredOrderIds(purchase)).isEqualTo(committed);
    }

    @ParameterizedTest
    @EnumSource(names = {"CUT_BEFORE_THE_SERVER_GETS_IT", "CUT_BEFORE_THE_REPLY"})
    void batchesOfOrdersPaymentsAndCancelsSurviveInterruptedCommits(CommitOutcome commitOutcome) {
        BackgroundOrderClients orderClients = startClients(firstInstance, secondInstance);
        try (orderClients) {
            for (DatabaseFaultProxy proxy : List.of(firstProxy, secondProxy, firstProxy, secondProxy)) {
                try (var commit = proxy.interceptNextCommit()) {
                    commit.awaitArrival();
                    commit.complete(commitOutcome);
                }
                orderClients.awaitSales();
            }
        }
        assertThat(orderClients.getRetryReasons()).containsOnly("503 BUSY");
    }

    @Test
    void anExternallyLockedStockRowBlocksOnlyItsProductOnEveryInstance() throws SQLException {
        TestProduct locked = createProduct(1);
        TestOrderRequest purchase = TestOrderRequest.of(locked);

        BackgroundOrderClients others = startClients(firstInstance, secondInstance);
        try (others;
                Connection lockConnection = lockStockRows(List.of(locked))) {
            RESPONSE_LIMIT.assertMet(
                    "503 for an externally locked row",
                    () -> assertThat(ConcurrentRunner.countOutcomes(ConcurrentRunner.runConcurrently(
                                    20, n -> sendOrder(n % 2 == 0 ? firstInstance : secondInstance, purchase))))
                            .containsOnlyKeys("503 BUSY"));
            others.awaitSales();
            lockConnection.rollback();
        }

        assertThat(others.getRetryReasons()).isEmpty();
        RESPONSE_LIMIT.assertMet("Maximum latency for other products", others.getMaxLatency());
        assertRetriesGetOneOrder(purchase);
    }

    @Test
    void manyLockedRowsStallTheOtherProductsOnlyOnce() throws SQLException {
        List<TestProduct> locked =
                Stream.generate(() -> createProduct(1)).limit(6).toList();
        TestProduct unlocked = createProduct(LARGE_STOCK_QUANTITY);
        long timeouts = countLockTimeouts(secondInstance);
        var waiting = new ArrayList<CompletableFuture<ApiResponse>>();

        try (Connection lockConnection = lockStockRows(locked)) {
            for (TestProduct item : locked) {
                waiting.add(sendInBackground(secondInstance, TestOrderRequest.of(item)));
                LatencyLimit.waitUntil("the first lock timeout", () -> countLockTimeouts(secondInstance) > timeouts);
                sendOrder(secondInstance, TestOrderRequest.of(unlocked)).expectStatus(201);
            }
            waiting.forEach(response -> response.join().expectProblem(503, "BUSY"));
            lockConnection.rollback();
        }

        assertThat(countLockTimeouts(secondInstance) - timeouts)
                .as("times that every order waited")
                .isEqualTo(1);
    }

    private void interruptCommit(TestOrderRequest purchase, CommitOutcome commitOutcome) {
        try (var commit = firstProxy.interceptNextCommit()) {
            var response = sendInBackground(firstInstance, purchase);
            commit.awaitArrival();
            commit.complete(commitOutcome);
            response.join().expectProblem(503, "BUSY");
        }
    }

    private void assertRetriesGetOneOrder(TestOrderRequest purchase) {
        List<String> ids = ConcurrentRunner.runConcurrently(
                2,
                n -> ShopApiFixture.getId(sendWithRetry(n == 0 ? firstInstance : secondInstance, purchase)
                        .expectStatus(201)));
        assertThat(findStoredOrderIds(purchase)).hasSize(1).hasSameElementsAs(ids);
    }

    private static void awaitReadiness(int status) {
        ConcurrentRunner.runConcurrently(2, n -> {
            ApiClient probe = (n == 0 ? firstInstance : secondInstance)
                    .createAnonymousClient()
                    .withRootPath();
            LatencyLimit.waitUntil(
                    "readiness " + status,
                    () -> probe.get("/actuator/health/readiness").status() == status);
            return status;
        });
    }
}
