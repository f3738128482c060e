package dev.holdfast.inventory.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.platform.error.InvalidConfigurationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.redisson.config.BaseConfig;
import org.redisson.config.Config;
import org.redisson.config.ConfigSupport;

/** Parsing only: no test here opens a connection. */
class RedisConfigTest {
    @TempDir
    private Path directory;

    @ParameterizedTest
    @CsvSource({
        "redis://host:6380/3, redis://host:6380, 3, ,",
        "redis://host/3, redis://host:6379, 3, ,",
        "rediss://shop_redis/, rediss://shop_redis:6379, 0, ,",
        "redis://[::1]/2, redis://[::1]:6379, 2, ,",
        "redis://secret@host, redis://host:6379, 0, , secret",
        "redis://:a%40b+c:d@host/1, redis://host:6379, 1, , a@b+c:d",
        "redis://ann:secret@host:1, redis://host:1, 0, ann, secret"
    })
    void parsesAUrl(String url, String address, int database, String username, String password) {
        Config config = RedisConfig.fromUrl(url).redisson();

        assertThat(config.useSingleServer().getAddress()).isEqualTo(address);
        assertThat(config.useSingleServer().getDatabase()).isEqualTo(database);
        assertThat(config.getUsername()).isEqualTo(username);
        assertThat(config.getPassword()).isEqualTo(password);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://:opensesame@host",
                "redis://:opensesame@",
                "redis://:opensesame@host:65536",
                "redis://:opensesame@host/three",
                "redis://:%opensesame@host"
            })
    void rejectsAMalformedUrl(String url) {
        assertRejected(() -> RedisConfig.fromUrl(url), "HOLDFAST_REDIS_URL");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "singleServerConfig: {address: 'redis://host:1'}",
                "sentinelServersConfig: {masterName: shop, sentinelAddresses: ['redis://host:1']}",
                "clusterServersConfig: {nodeAddresses: ['redis://host:1']} # timeout: 9"
            })
    void everyModeDefaultsToShortTimeouts(String yaml) throws IOException {
        BaseConfig<?> servers = ConfigSupport.getConfig(parseYaml(yaml).redisson());

        assertThat(servers.getTimeout()).isEqualTo(200);
        assertThat(servers.getConnectTimeout()).isEqualTo(1000);
        assertThat(servers.getRetryAttempts()).isZero();
    }

    @Test
    void theFileOverridesADefaultEvenWithRedissonsOwnValue() throws IOException {
        Config config = parseYaml("""
                password: ${UNSET_REDIS_PASSWORD:-fallback}
                clusterServersConfig:
                  nodeAddresses: ["redis://host:1"]
                  connectTimeout: 10000
                """).redisson();

        assertThat(config.useClusterServers().getConnectTimeout()).isEqualTo(10_000);
        assertThat(config.useClusterServers().getTimeout()).isEqualTo(200);
        assertThat(config.getPassword()).isEqualTo("fallback");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `# empty`                                                                  | exactly one
            password: opensesame                                                       | exactly one
            password: "opensesame                                                      | line 1
            pasword: opensesame                                                        | line 1
            threads: opensesame                                                        | line 1
            clusterServersConfig: {}                                                   | addresses
            clusterServersConfig: {nodeAddresses: ['redis://:opensesame@host:1']}      | addresses
            sentinelServersConfig: {sentinelAddresses: ['redis://host:1']}             | masterName
            singleServerConfig: {address: 'redis://host:1', connectionPoolSize: 1}     | connectionPoolSize
            """)
    void rejectsAnInvalidFile(String yaml, String expectedProblem) {
        assertRejected(() -> parseYaml(yaml), "HOLDFAST_REDIS_CONFIG", expectedProblem);
    }

    @Test
    void rejectsAnUnreadableFile() {
        assertRejected(() -> RedisConfig.fromSettings(null, "redis://:opensesame@host"), "HOLDFAST_REDIS_CONFIG");
        assertRejected(() -> RedisConfig.fromSettings("", directory.toString()), "HOLDFAST_REDIS_CONFIG");
    }

    @Test
    void rejectsBothSettingsAtOnce() {
        assertRejected(
                () -> RedisConfig.fromSettings("redis://:opensesame@host", "redisson.yml"),
                "HOLDFAST_REDIS_URL and HOLDFAST_REDIS_CONFIG");
    }

    private RedisConfig parseYaml(String yaml) throws IOException {
        return RedisConfig.fromFile(
                Files.writeString(directory.resolve("redisson.yml"), yaml).toString());
    }

    private static void assertRejected(ThrowingCallable parse, String... expectedParts) {
        assertThatThrownBy(parse)
                .isInstanceOf(InvalidConfigurationException.class)
                .hasNoCause()
                .hasMessageContainingAll(expectedParts)
                .hasMessageNotContaining("opensesame");
    }
}
