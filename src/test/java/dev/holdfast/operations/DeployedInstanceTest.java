package dev.holdfast.operations;

import static dev.holdfast.support.ShopApiFixture.createOrderBody;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.DatabaseServer;
import dev.holdfast.support.EnabledIfServersAvailable;
import dev.holdfast.support.FakeOidcProvider;
import dev.holdfast.support.PortAllocator;
import dev.holdfast.support.PrometheusSnapshot;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestApiKeys;
import dev.holdfast.support.TestInfrastructure;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.json.JsonMapper;

/**
 * One instance as a team would deploy it, with a management port and JSON logs. It starts while its identity provider
 * and Redis are down. The steps share it because a start is slow, and so they have an order.
 */
@EnabledIfServersAvailable
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DeployedInstanceTest {
    private static final String WRONG_KEY = "wrong-" + UUID.randomUUID();
    private static final String REDIS_PASSWORD = "redis-" + UUID.randomUUID();

    @AutoClose
    private final FakeOidcProvider provider = new FakeOidcProvider();

    @AutoClose
    private final ApplicationProcess instance = new ApplicationProcess();

    @AutoClose
    private DatabaseServer database;

    private final int apiPort = PortAllocator.allocatePort();
    private final ApiClient anonymous = ApiClient.forPort(apiPort);
    private final ApiClient management = instance.createAnonymousClient().withRootPath();
    private final ShopApiFixture shop =
            new ShopApiFixture(anonymous.withToken(TestApiKeys.STOREFRONT), anonymous.withToken(TestApiKeys.ADMIN));
    private final String token = provider.createToken("ann");

    @BeforeAll
    void start() {
        database = TestInfrastructure.startDatabase();
        instance.withSetting(database.createSchema().getSettings())
                .withSetting(provider.getSettings())
                .withSetting(
                        "holdfast.redis-url",
                        "redis://:" + REDIS_PASSWORD + "@" + PortAllocator.LOOPBACK + ":"
                                + PortAllocator.allocatePort())
                .withSetting("server.port", "" + apiPort)
                .withSetting("management.server.address", PortAllocator.LOOPBACK)
                .withSetting("management.server.port", "" + instance.getPort())
                .withSetting("logging.structured.format.console", "ecs")
                .withSetting("logging.level.dev.holdfast", "debug")
                .withSetting("logging.level.org.springframework.web", "debug")
                .withSetting("logging.level.org.springframework.security", "debug")
                .start();
    }

    @Test
    @Order(1)
    void withoutTheIdentityProviderOnlyShoppersWait() {
        anonymous.withToken(token).get("/orders").expectProblem(503, "BUSY");
        anonymous.withToken(WRONG_KEY).get("/orders").expectProblem(401, "UNAUTHENTICATED");
        shop.placeOrder(shop.createProduct(1).withQuantity(1));

        provider.start();

        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> anonymous.withToken(token).get("/orders").expectStatus(200));
    }

    @Test
    @Order(2)
    void corsIsOffUntilOriginsAreListed() {
        ApiClient page = anonymous.withHeader("Origin", "https://shop.example");

        assertThat(List.of(
                        page.get("/products"),
                        page.withHeader("Access-Control-Request-Method", "POST").send("OPTIONS", "/orders", null)))
                .allMatch(response -> response.getHeader("Access-Control-Allow-Origin") == null);
    }

    @Test
    @Order(2)
    void theManagementPortHasMetricsWithoutAKeyAndNothingOfTheApi() {
        shop.placeOrder(shop.createProduct(1).withQuantity(1));

        assertThat(PrometheusSnapshot.of(management).getValue("holdfast_lock_fallbacks_total"))
                .isPositive();
        assertThat(management
                        .withToken(TestApiKeys.ADMIN)
                        .get("/api/v1/admin/ledger")
                        .status())
                .isEqualTo(404);
        assertThat(management.get("/actuator/env").status()).isEqualTo(404);
        anonymous.withRootPath().get("/actuator/prometheus").expectProblem(401);
        shop.admin().withRootPath().get("/actuator/prometheus").expectProblem(404);
    }

    @Test
    @Order(2)
    void theLogIsJsonAndHasNoKeyOrToken() throws IOException {
        String expired = provider.signToken(ShopApiFixture.withField(provider.createClaims("ann"), "exp", 1));
        List<String> secrets =
                List.of(TestApiKeys.ADMIN, TestApiKeys.STOREFRONT, WRONG_KEY, token, expired, token + "x");
        TestProduct mug = shop.createProduct(100);
        for (String secret : secrets) {
            ApiClient caller = anonymous.withToken(secret);
            caller.post("/orders", createOrderBody(mug.withQuantity(1)));
            caller.post("/orders", "{");
            caller.get("/admin/ledger");
            anonymous.withHeader("Authorization", secret).get("/orders");
            assertThat(sendWithBrokenHeader(secret)).startsWith("HTTP/1.1 400");
        }

        String log = instance.readLog();
        assertThat(log).contains("/api/v1/admin/ledger").doesNotContain(REDIS_PASSWORD, "generated security password");
        secrets.forEach(secret -> assertThat(log).doesNotContain(secret.split("\\.", -1)));
        assertThat(log.substring(0, log.lastIndexOf('\n')).lines())
                // The JVM prints this itself when JAVA_TOOL_OPTIONS is set.
                .filteredOn(line -> !line.matches("(NOTE: )?Picked up .*"))
                .allMatch(line -> JsonMapper.shared().readTree(line).has("@timestamp"));
    }

    @Test
    @Order(3)
    void gaugesTurnUnknownWhileTheDatabaseIsSuspended() {
        database.suspend();
        try {

            await().atMost(Duration.ofSeconds(30))
                    .pollInterval(Duration.ofMillis(500))
                    .untilAsserted(
                            () -> assertThat(PrometheusSnapshot.of(management).getValue("holdfast_refunds_due"))
                                    .isNaN());
        } finally {
            database.resume();
        }
    }

    /** As from a script whose key contains a control character. */
    private String sendWithBrokenHeader(String secret) throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), apiPort)) {
            socket.setSoTimeout(30_000);
            String request =
                    "GET /api/v1/orders HTTP/1.1\r\nHost: shop\r\nAuthorization: Bearer " + secret + "\b\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readNBytes(12), UTF_8);
        }
    }
}
