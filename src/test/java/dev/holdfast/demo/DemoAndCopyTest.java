package dev.holdfast.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.EnabledIfServersAvailable;
import dev.holdfast.support.TestApiKeys;
import dev.holdfast.support.TestInfrastructure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The getting-started sequence: demo data, a flash sale, and migration to a database server. */
class DemoAndCopyTest {
    private static final List<String> RESOURCE_PATHS = List.of(
            "/admin/products",
            "/categories",
            "/admin/locations",
            "/admin/stock",
            "/admin/orders?limit=100",
            "/admin/refunds",
            "/admin/ledger?limit=100");

    @Test
    @EnabledIfServersAvailable
    void theDemoShopSellsOutAndIsCopiedCompletelyToAServer() throws IOException {
        try (ApplicationProcess embedded = new ApplicationProcess()
                        .withSetting("holdfast.demo", "true")
                        .start();
                ApplicationProcess server = new ApplicationProcess()
                        .withSetting(TestInfrastructure.createShopSettings())
                        .withSetting(
                                "holdfast.copy-from",
                                embedded.getDataDirectory().toString())
                        .withJvmOption("-Duser.timezone=America/New_York")) {
            Files.writeString(
                    embedded.getDataDirectory().resolve("keys.properties"), "holdfast.admin-keys=" + TestApiKeys.ADMIN);
            assertThat(runFlashSale(
                            0,
                            "--buyers=300",
                            "--units=20",
                            "--port=" + embedded.getPort(),
                            "--data-dir=" + embedded.getDataDirectory()))
                    .contains("300 answered", "Sold 20 and rejected 280", "Stock and orders agree.");
            List<JsonNode> before = fetchAllResources(embedded);

            embedded.kill();
            assertThat(embedded.startAndExpectFailure()).contains("HOLDFAST_DEMO needs an empty store");

            server.start();
            assertThat(fetchAllResources(server)).isEqualTo(before);
            server.createShopFixture()
                    .placePaidOrder(server.createShopFixture().createProduct(1).withQuantity(1));
            assertThat(server.createAdminClient()
                            .post("/admin/reconciliations")
                            .expectStatus(200)
                            .path("drifts"))
                    .isEmpty();

            server.kill();
            assertThat(server.startAndExpectFailure()).contains("HOLDFAST_COPY_FROM needs an empty store");
        }
    }

    @Test
    void anInvalidCommandLineArgumentIsReported() {
        assertThat(runFlashSale(2, "--buyer=1")).startsWith("Usage:");
        assertThat(runFlashSale(2, "--port=http")).startsWith("--port must be a whole number");
    }

    private static List<JsonNode> fetchAllResources(ApplicationProcess instance) {
        return RESOURCE_PATHS.stream()
                .map(path -> instance.createAdminClient().get(path).expectStatus(200))
                .toList();
    }

    private static String runFlashSale(int status, String... options) {
        var capturedOutput = new ByteArrayOutputStream();
        int exit = FlashSaleCommand.run(
                Stream.concat(Stream.of("flash-sale"), Stream.of(options)).toArray(String[]::new),
                new PrintStream(capturedOutput, true, UTF_8));
        assertThat(exit).as(capturedOutput.toString(UTF_8)).isEqualTo(status);
        return capturedOutput.toString(UTF_8);
    }
}
