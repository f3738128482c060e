package dev.holdfast.inventory.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.NeedsLocalRedis;
import dev.holdfast.support.PortAllocator;
import dev.holdfast.support.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lock on a real single server, Sentinel deployment and Cluster. */
@NeedsLocalRedis
class RedisModesTest {
    private static final Set<Long> PRODUCT_IDS = Set.of(1L);
    private static final String EXISTS_LOCK = "EXISTS " + RedisStockLock.GROUP;

    @TempDir
    private Path directory;

    @Test
    void locksInTheDatabaseThatTheUrlNames() {
        try (var redis = RedisServer.startWith();
                var lock = createLock(RedisConfig.fromUrl(redis.getUrl() + "/3"))) {
            await().untilAsserted(() -> {
                runScheduledTasks(lock);
                try (var lockHandle = lock.acquire(PRODUCT_IDS)) {
                    assertThat(lockHandle.isExclusive()).isTrue();
                    assertThat(redis.sendCommand("INFO keyspace"))
                            .contains("db3:")
                            .doesNotContain("db0:");
                }
            });
        }
    }

    @Test
    void locksThroughSentinelBeforeAndAfterAFailover() throws IOException {
        try (var master = RedisServer.startWith("repl-diskless-sync-delay 0");
                var replica = RedisServer.startWith("replicaof " + PortAllocator.LOOPBACK + " " + master.getPort())) {
            await().until(() -> master.sendCommand("INFO replication").contains("state=online"));
            try (var sentinel = RedisServer.startSentinel("shop", master)) {
                RedisConfig config = parseYaml("""
                        sentinelServersConfig:
                          masterName: shop
                          sentinelAddresses: ["%s"]
                        """.formatted(sentinel.getUrl()));
                try (var first = createLock(config);
                        var second = createLock(config)) {
                    assertMutualExclusion(first, second, master);
                    assertThat(master.sendCommand("INFO commandstats"))
                            .as("no order waits for a replica")
                            .contains("cmdstat_eval")
                            .doesNotContain("cmdstat_wait");

                    master.kill();

                    assertMutualExclusion(first, second, replica);
                }
            }
        }
    }

    @Test
    void locksInAClusterThroughAConfigFileOrTheUrlOfAnyNode() throws IOException {
        int busPort = PortAllocator.allocatePort();
        try (var seed = RedisServer.startWith("cluster-enabled yes", "cluster-port " + PortAllocator.allocatePort());
                var owner = RedisServer.startWith("cluster-enabled yes", "cluster-port " + busPort)) {
            seed.sendCommand("CLUSTER ADDSLOTS 0");
            owner.sendCommand("CLUSTER ADDSLOTSRANGE 1 16383");
            seed.sendCommand("CLUSTER MEET %s %d %d".formatted(PortAllocator.LOOPBACK, owner.getPort(), busPort));
            await().until(() -> seed.sendCommand(EXISTS_LOCK).startsWith("-MOVED")
                    && owner.sendCommand(EXISTS_LOCK).equals(":0"));

            try (var fromFile = createLock(
                            parseYaml("clusterServersConfig: {nodeAddresses: ['%s']}".formatted(seed.getUrl())));
                    var fromUrl = createLock(RedisConfig.fromUrl(seed.getUrl()))) {
                assertMutualExclusion(fromFile, fromUrl, owner);
                assertMutualExclusion(fromUrl, fromFile, owner);
            }
        }
    }

    @Test
    void reportsAWrongModeWithItsCause() throws IOException {
        try (var redis = RedisServer.startWith();
                var sentinel = RedisServer.startSentinel("shop", redis)) {
            assertUnusable(RedisConfig.fromUrl(sentinel.getUrl()), "sentinelServersConfig");
            assertUnusable(
                    parseYaml("clusterServersConfig: {nodeAddresses: ['%s']}".formatted(redis.getUrl())),
                    "cluster support disabled");
        }
    }

    @Test
    void reportsAnUnreachableServer() {
        assertUnusable(
                RedisConfig.fromUrl("redis://" + PortAllocator.LOOPBACK + ":" + PortAllocator.allocatePort()),
                "Connection refused");
    }

    @Test
    void redactsAPasswordThatTheServerQuotes() {
        try (var redis = RedisServer.startWith("rename-command AUTH \"\"")) {
            assertUnusable(RedisConfig.fromUrl(redis.getUrl().replace("//", "//:opensesame@")), "'***'");
        }
    }

    private static void assertMutualExclusion(RedisStockLock holder, RedisStockLock contender, RedisServer master) {
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            runScheduledTasks(holder);
            runScheduledTasks(contender);
            try (var lockHandle = holder.acquire(PRODUCT_IDS)) {
                assertThat(lockHandle.isExclusive()).isTrue();
                assertThat(master.sendCommand(EXISTS_LOCK)).isEqualTo(":1");
                assertThat(canLock(contender)).isFalse();
                assertThat(contender.isConnected()).isTrue();
            }
            assertThat(canLock(contender)).isTrue();
        });
    }

    private static void assertUnusable(RedisConfig config, String expectedCause) {
        var health = new RedisHealth();
        try (var lock = new RedisStockLock(config, health)) {
            await().untilAsserted(() -> {
                runScheduledTasks(lock);
                assertThat(health.health().getDetails()).containsEntry("state", "unusable");
                assertThat(health.health().getDetails().get("cause")).asString().contains(expectedCause);
            });
            assertThat(canLock(lock)).isFalse();
        }
    }

    private static boolean canLock(StockLock lock) {
        try (var lockHandle = lock.acquire(PRODUCT_IDS)) {
            return lockHandle.isExclusive();
        }
    }

    private static void runScheduledTasks(RedisStockLock lock) {
        lock.connect();
        lock.probe();
    }

    private static RedisStockLock createLock(RedisConfig config) {
        return new RedisStockLock(config, new RedisHealth());
    }

    private RedisConfig parseYaml(String yaml) throws IOException {
        return RedisConfig.fromFile(
                Files.writeString(directory.resolve("redisson.yml"), yaml).toString());
    }
}
