package dev.holdfast.inventory.lock;

import dev.holdfast.platform.error.InvalidConfigurationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.redisson.config.Config;
import org.redisson.config.ConfigSupport;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/**
 * The Redisson YAML file that {@code HOLDFAST_REDIS_CONFIG} names. Its errors quote neither the file, the parser's
 * message nor the setting's value, because each may contain a password.
 */
final class RedisConfigFile {
    /** Redisson logs an address verbatim, credentials included, and ignores its path. */
    private static final Pattern ADDRESS = Pattern.compile("(redis|valkey)s?://[^@/\\s]+:\\d{1,5}");

    private final String yaml;

    RedisConfigFile(String path) {
        try {
            yaml = Files.readString(Path.of(path));
        } catch (IOException | InvalidPathException e) {
            throw new InvalidConfigurationException(
                    "HOLDFAST_REDIS_CONFIG does not name a readable file ("
                            + e.getClass().getSimpleName() + ").",
                    "Set it to the path of a Redisson YAML file in UTF-8.");
        }
    }

    Config parse() {
        Config config;
        try {
            // In this mode an unknown key is an error. Config.fromYAML would ignore a misspelled one.
            config = new ConfigSupport(/* useCaseInsensitive= */ true).fromYAML(yaml, Config.class);
        } catch (MarkedYAMLException e) {
            throw createError("has a syntax error, an unknown key or an invalid value near line " + findLine(e));
        } catch (RuntimeException e) {
            throw createError("is not a Redisson configuration");
        }
        if (config == null
                || Collections.frequency(
                                List.of(config.isSingleConfig(), config.isSentinelConfig(), config.isClusterConfig()),
                                true)
                        != 1) {
            throw createError(
                    "needs exactly one of sentinelServersConfig, clusterServersConfig and singleServerConfig");
        }
        if (config.isSentinelConfig() && config.useSentinelServers().getMasterName() == null) {
            throw createError("has no masterName");
        }
        List<String> addresses = getAddresses(config);
        if (addresses == null
                || addresses.isEmpty()
                || !addresses.stream()
                        .allMatch(address ->
                                address != null && ADDRESS.matcher(address).matches())) {
            throw createError("needs addresses of the form redis://host:port or rediss://host:port."
                    + " Credentials and the database go in the keys username, password, sentinelPassword and database");
        }
        return config;
    }

    /** A parsed {@link Config} cannot tell an absent key from one that is set to Redisson's default. */
    boolean hasKey(String key) {
        return Pattern.compile("(?im)^[^#\\n]*\\b" + key + "[\"']?\\s*:")
                .matcher(yaml)
                .find();
    }

    private static List<String> getAddresses(Config config) {
        if (config.isSentinelConfig()) {
            return config.useSentinelServers().getSentinelAddresses();
        }
        return config.isClusterConfig()
                ? config.useClusterServers().getNodeAddresses()
                : Collections.singletonList(config.useSingleServer().getAddress());
    }

    /** The outer exceptions mark the enclosing mappings. */
    private static int findLine(MarkedYAMLException error) {
        return error.getCause() instanceof MarkedYAMLException cause
                ? findLine(cause)
                : error.getProblemMark().getLine() + 1;
    }

    static InvalidConfigurationException createError(String problem) {
        return new InvalidConfigurationException(
                "The file that HOLDFAST_REDIS_CONFIG names " + problem + ".",
                "Correct the file; docs/configuration.md has examples.");
    }
}
