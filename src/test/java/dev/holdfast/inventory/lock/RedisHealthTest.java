package dev.holdfast.inventory.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.NeedsLocalRedis;
import dev.holdfast.support.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What an operator sees of an unusable Redis, on a running instance. */
@NeedsLocalRedis
class RedisHealthTest {
    private static final String PASSWORD = "opensesame";

    @Test
    void anUnusableRedisIsLoggedOncePerOutageAndNeverFailsHealth(@TempDir Path directory) throws IOException {
        try (var redis = RedisServer.startWith("user shop on >another ~* &* +@all");
                var instance = new ApplicationProcess()) {
            Path configFile =
                    Files.writeString(directory.resolve("redisson.yml"), """
                    username: shop
                    password: %s
                    singleServerConfig:
                      address: %s
                    """.formatted(PASSWORD, redis.getUrl()));
            instance.withSetting("holdfast.redis-config", configFile.toString()).start();

            await("several rejected connections")
                    .until(() ->
                            redis.sendCommand("INFO errorstats").matches("(?s).*WRONGPASS:count=([3-9]|\\d{2}).*"));
            assertThat(waitForState(instance, "unusable").get("cause").asString())
                    .contains("WRONGPASS")
                    .doesNotContain(PASSWORD);
            assertThat(getWarnings(instance)).singleElement().asString().contains("WRONGPASS");
            assertThat(instance.createAnonymousClient()
                            .withRootPath()
                            .get("/actuator/health")
                            .expectStatus(200)
                            .has("components"))
                    .isFalse();
            instance.createAnonymousClient()
                    .withRootPath()
                    .get("/actuator/health/readiness")
                    .expectStatus(200);
            instance.createShopFixture()
                    .placeOrder(instance.createShopFixture().createProduct(1).withQuantity(1));

            redis.sendCommand("ACL SETUSER shop >" + PASSWORD);
            assertThat(waitForState(instance, "usable").get("mode").asString()).isEqualTo("single");

            redis.kill();
            waitForState(instance, "unusable");
            assertThat(getWarnings(instance)).hasSize(2);
            assertThat(instance.readLog()).doesNotContain(PASSWORD);
        }
    }

    private static JsonNode waitForState(ApplicationProcess instance, String expectedState) {
        return await().until(
                        () -> instance.createAdminClient()
                                .withRootPath()
                                .get("/actuator/health")
                                .expectStatus(200)
                                .at("/components/redis/details"),
                        details -> details.get("state").asString().equals(expectedState));
    }

    private static List<String> getWarnings(ApplicationProcess instance) {
        return instance.readLog()
                .lines()
                .filter(line -> line.contains("WARN") && line.contains("Redis is unusable"))
                .toList();
    }
}
