package dev.holdfast.inventory.lock;

import dev.holdfast.platform.error.InvalidConfigurationException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.BaseConfig;
import org.redisson.config.BaseMasterSlaveServersConfig;
import org.redisson.config.ClusterServersConfig;
import org.redisson.config.Config;
import org.redisson.config.ConfigSupport;
import org.redisson.config.ReadMode;
import org.redisson.config.SentinelServersConfig;
import org.redisson.config.SingleServerConfig;
import org.springframework.util.StringUtils;

/**
 * Redisson's configuration, from either setting, with Holdfast's defaults.
 *
 * @param clusterAlternative replaces {@code redisson} if the URL's server turns out to be a Cluster node
 */
public record RedisConfig(Config redisson, @Nullable Config clusterAlternative) {
    private static final int TIMEOUT_MILLIS = 200;
    private static final int CONNECT_TIMEOUT_MILLIS = 1000;
    private static final int IDLE_CONNECTIONS = 2;

    public static Optional<RedisConfig> fromSettings(@Nullable String url, @Nullable String path) {
        if (StringUtils.hasText(url) && StringUtils.hasText(path)) {
            throw new InvalidConfigurationException(
                    "HOLDFAST_REDIS_URL and HOLDFAST_REDIS_CONFIG are both set.",
                    "Set HOLDFAST_REDIS_URL for a single server, or HOLDFAST_REDIS_CONFIG for Sentinel or Cluster.");
        }
        if (StringUtils.hasText(path)) {
            return Optional.of(fromFile(path));
        }
        return StringUtils.hasText(url) ? Optional.of(fromUrl(url)) : Optional.empty();
    }

    public static RedisConfig fromUrl(String text) {
        RedisUrl url = RedisUrl.parse(text);
        Config single = new Config().setUsername(url.username()).setPassword(url.password());
        single.useSingleServer().setAddress(url.address()).setDatabase(url.database());
        Config cluster = new Config().setUsername(url.username()).setPassword(url.password());
        cluster.useClusterServers().addNodeAddress(url.address()).setDatabase(url.database());
        return new RedisConfig(applyDefaults(single, _ -> false), applyDefaults(cluster, _ -> false));
    }

    static RedisConfig fromFile(String path) {
        var file = new RedisConfigFile(path);
        Config config = applyDefaults(file.parse(), file::hasKey);
        try {
            // Validates the pool sizes.
            ConfigSupport.getConfig(config);
        } catch (IllegalArgumentException e) {
            throw RedisConfigFile.createError("is inconsistent: " + e.getMessage());
        }
        return new RedisConfig(config, null);
    }

    Duration getTimeout() {
        return Duration.ofMillis(getServers(redisson).getTimeout());
    }

    /** A server's error reply may quote the command that it rejects. */
    @SuppressWarnings("deprecation") // Redisson still accepts a password in the servers' section.
    String redactPasswords(String message) {
        return Stream.of(
                        redisson.getPassword(),
                        getServers(redisson).getPassword(),
                        redisson.isSentinelConfig()
                                ? redisson.useSentinelServers().getSentinelPassword()
                                : null)
                .filter(StringUtils::hasLength)
                .reduce(message, (redacted, password) -> redacted.replace(password, "***"));
    }

    private static BaseConfig<?> getServers(Config config) {
        if (config.isSentinelConfig()) {
            return config.useSentinelServers();
        }
        return config.isClusterConfig() ? config.useClusterServers() : config.useSingleServer();
    }

    private static Config applyDefaults(Config config, Predicate<String> isExplicit) {
        // Not overridable: RedisLockClient controls the first connection, and all instances must encode a lock alike.
        config.setLazyInitialization(true).setCodec(StringCodec.INSTANCE);
        // With the cache, Redisson retries forever on a server that lacks EVALSHA, such as a Sentinel.
        config.setUseScriptCache(false);

        var defaults = new Defaults(isExplicit);
        BaseConfig<?> servers = getServers(config);
        defaults.set("threads", config::setThreads, 1);
        defaults.set("nettyThreads", config::setNettyThreads, 1);
        defaults.set("timeout", servers::setTimeout, TIMEOUT_MILLIS);
        defaults.set("connectTimeout", servers::setConnectTimeout, CONNECT_TIMEOUT_MILLIS);
        defaults.set("retryAttempts", servers::setRetryAttempts, 0);
        if (servers instanceof SingleServerConfig single) {
            defaults.set("connectionMinimumIdleSize", single::setConnectionMinimumIdleSize, IDLE_CONNECTIONS);
            defaults.set("subscriptionConnectionMinimumIdleSize", single::setSubscriptionConnectionMinimumIdleSize, 0);
        }
        if (servers instanceof BaseMasterSlaveServersConfig<?> nodes) {
            // The lock is on the master, so that is the node to probe.
            defaults.set("readMode", nodes::setReadMode, ReadMode.MASTER);
            defaults.set(
                    "masterConnectionMinimumIdleSize", nodes::setMasterConnectionMinimumIdleSize, IDLE_CONNECTIONS);
            defaults.set("slaveConnectionMinimumIdleSize", nodes::setSlaveConnectionMinimumIdleSize, 0);
            defaults.set("subscriptionConnectionMinimumIdleSize", nodes::setSubscriptionConnectionMinimumIdleSize, 0);
        }
        if (servers instanceof SentinelServersConfig sentinel) {
            // One reachable Sentinel is enough to find the master.
            defaults.set("checkSentinelsList", sentinel::setCheckSentinelsList, false);
        }
        if (servers instanceof ClusterServersConfig cluster) {
            // The lock is in one slot, and the others do not matter.
            defaults.set("checkSlotsCoverage", cluster::setCheckSlotsCoverage, false);
        }
        return config;
    }

    private record Defaults(Predicate<String> isExplicit) {
        <T> void set(String key, Consumer<T> setter, T value) {
            if (!isExplicit.test(key)) {
                setter.accept(value);
            }
        }
    }
}
