package dev.holdfast.platform.jdbc.embedded;

import static dev.holdfast.support.ShopApiFixture.createOrderBody;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import tools.jackson.databind.JsonNode;

/** The service as someone first runs it: no servers and no settings. */
class EmbeddedDatabaseTest {
    private static ApplicationProcess instance;
    private static Path keyFile;
    private static Properties keys;
    private static String firstLog;

    @BeforeAll
    static void startWithNothingSet() throws IOException {
        instance = new ApplicationProcess()
                .withoutSettings("holdfast.admin-keys", "holdfast.storefront-keys")
                .start();
        firstLog = instance.readLog();
        keyFile = instance.getDataDirectory().resolve("keys.properties");
        keys = PropertiesLoaderUtils.loadProperties(new FileSystemResource(keyFile));
    }

    @AfterAll
    static void stop() {
        instance.close();
    }

    @Test
    void theFirstStartMakesKeysThatOnlyItsOwnerCanRead() throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(keyFile)))
                .isEqualTo("rw-------");
        assertThat(firstLog).contains(keyFile.toString());
        assertThat(List.of(readKey("admin"), readKey("storefront")))
                .doesNotHaveDuplicates()
                .allSatisfy(key -> {
                    assertThat(key).hasSizeGreaterThanOrEqualTo(24);
                    assertThat(firstLog).doesNotContain(key);
                });
        createClient("admin").get("/admin/ledger").expectStatus(200);
        createClient("storefront").get("/admin/ledger").expectProblem(403, "FORBIDDEN");
    }

    @Test
    void otherUsersOfTheMachineCannotOpenTheDatabase() throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(instance.getDataDirectory())))
                .isEqualTo("rwx------");
    }

    @Test
    void whateverWasAcknowledgedSurvivesAKill() {
        var shop = new ShopApiFixture(createClient("storefront"), createClient("admin"));
        TestProduct mug = shop.createProduct(50);
        JsonNode paid = shop.placePaidOrder(mug.withQuantity(2));
        var body = createOrderBody(mug.withQuantity(1));
        List<JsonNode> orders = ConcurrentRunner.runConcurrently(
                20,
                n -> shop.storefront()
                        .withIdempotencyKey("key-" + n)
                        .post("/orders", body)
                        .expectStatus(201));
        JsonNode shortHoldOrder = shop.placeOrderWith(mug.withQuantity(5), "holdSeconds", 2);

        instance.restart();

        assertThat(shop.reloadOrder(paid)).isEqualTo(paid);
        assertThat(orders)
                .allSatisfy(order -> assertThat(shop.reloadOrder(order)).isEqualTo(order));
        assertThat(shop.storefront()
                        .withIdempotencyKey("key-0")
                        .post("/orders", body)
                        .expectStatus(201))
                .isEqualTo(orders.get(0));
        shop.awaitTimeout(shortHoldOrder);
        shop.assertStock(mug, 28, 20, 2);
    }

    private static ApiClient createClient(String role) {
        return instance.createAnonymousClient().withToken(readKey(role));
    }

    private static String readKey(String role) {
        return keys.getProperty("holdfast." + role + "-keys");
    }
}
