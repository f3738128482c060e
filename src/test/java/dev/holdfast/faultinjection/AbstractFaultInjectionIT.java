package dev.holdfast.faultinjection;

import static org.awaitility.Awaitility.await;

import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.DatabaseServer;
import dev.holdfast.support.EnabledIfServersAvailable;
import dev.holdfast.support.PortAllocator;
import dev.holdfast.support.RedisServer;
import dev.holdfast.support.ShutdownHooks;
import dev.holdfast.support.TestInfrastructure;
import dev.holdfast.support.TestProduct;
import dev.holdfast.support.TestSchema;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/**
 * Two instances, with a database and a Redis dedicated to fault injection. Every test ends with a check: no
 * acknowledged order is lost, none is duplicated and nothing is oversold.
 */
@EnabledIfServersAvailable
abstract class AbstractFaultInjectionIT {
    static final long LARGE_STOCK_QUANTITY = 1_000_000;
    static final LatencyLimit RESPONSE_LIMIT = LatencyLimit.ofSeconds(5);

    static DatabaseServer databaseServer;
    static TestSchema database;
    static RedisServer redis;
    static DatabaseFaultProxy firstProxy;
    static DatabaseFaultProxy secondProxy;
    static ApplicationProcess firstInstance;
    static ApplicationProcess secondInstance;

    ConsistencyVerifier verifier;

    @BeforeAll
    static void setUpOnce() throws IOException {
        if (secondInstance == null) {
            databaseServer = TestInfrastructure.startDatabase();
            database = databaseServer.createSchema();
            redis = TestInfrastructure.startRedis();
            firstProxy = new DatabaseFaultProxy(database);
            secondProxy = new DatabaseFaultProxy(database);
            ShutdownHooks.closeAtExit(firstProxy);
            ShutdownHooks.closeAtExit(secondProxy);
            firstInstance = createProxiedInstance(firstProxy);
            secondInstance = createProxiedInstance(secondProxy);
        }
    }

    private static ApplicationProcess createProxiedInstance(DatabaseFaultProxy proxy) {
        return new ApplicationProcess()
                .withSetting(database.getSettings())
                .withSetting("spring.datasource.url", proxy.getUrl())
                .withSetting(redis.getSettings())
                // So that no test's orders time out in the middle of another.
                .withSetting("holdfast.payment-timeout", "1d")
                .withSetting("holdfast.webhooks.allowed-networks", PortAllocator.LOOPBACK)
                .withJvmOption("-XX:+ExitOnOutOfMemoryError");
    }

    @BeforeEach
    void setUpInstances() {
        startStoppedInstances();
        verifier = new ConsistencyVerifier(database);
    }

    @AfterEach
    void verifyFinalState() {
        verifier.verifyConsistency();
    }

    static void startStoppedInstances() {
        ApplicationProcess.startAll(Stream.of(firstInstance, secondInstance)
                .filter(instance -> !instance.isRunning())
                .toArray(ApplicationProcess[]::new));
    }

    TestProduct createProduct(long stock) {
        return verifier.recordInitialStock(secondInstance.createShopFixture().createProduct(stock), stock);
    }

    BackgroundOrderClients startClients(ApplicationProcess... instances) {
        return new BackgroundOrderClients(verifier, createProduct(LARGE_STOCK_QUANTITY), instances);
    }

    ApiResponse sendOrder(ApplicationProcess instance, TestOrderRequest purchase) {
        return verifier.recordResponse(instance.createStorefrontClient()
                .withIdempotencyKey(purchase.getIdempotencyKey())
                .post("/orders", purchase.toBody()));
    }

    CompletableFuture<ApiResponse> sendInBackground(ApplicationProcess instance, TestOrderRequest purchase) {
        return CompletableFuture.supplyAsync(() -> sendOrder(instance, purchase), task -> new Thread(task).start());
    }

    /** Retries while the response status is 503. */
    ApiResponse sendWithRetry(ApplicationProcess instance, TestOrderRequest purchase) {
        return await().atMost(LatencyLimit.WAIT_TIMEOUT)
                .until(() -> sendOrder(instance, purchase), response -> response.status() != 503);
    }

    static List<String> findStoredOrderIds(TestOrderRequest purchase) {
        return database.createJdbcClient()
                .sql("select id from orders where customer_id = ?")
                .param(JdbcSupport.toUtf8Bytes(purchase.customer()))
                .query((row, n) -> JdbcSupport.toUuid(row.getBytes(1)).toString())
                .list();
    }

    /** An external connection that locks these stock rows until it is closed. */
    static Connection lockStockRows(List<TestProduct> items) throws SQLException {
        Connection lockConnection = database.connect();
        lockConnection.setAutoCommit(false);
        lockConnection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        try (PreparedStatement lock =
                lockConnection.prepareStatement("select * from inventory where product_id = ? for update")) {
            for (TestProduct item : items) {
                lock.setLong(1, item.id());
                lock.execute();
            }
        }
        return lockConnection;
    }

    static long countLockTimeouts(ApplicationProcess instance) {
        return instance.readLog()
                .lines()
                .filter(line -> line.contains("Timed out on a lock"))
                .count();
    }
}
