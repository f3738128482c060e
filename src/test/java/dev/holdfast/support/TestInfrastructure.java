package dev.holdfast.support;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;
import org.testcontainers.DockerClientFactory;

/**
 * Finds the tests a database and a Redis: containers where Docker runs, else this machine's programs, else none.
 *
 * <ul>
 *   <li>{@code -Dholdfast.test.servers=required} fails when there are none.
 *   <li>{@code -Dholdfast.test.servers=embedded} does not look for any.
 *   <li>{@code -Dholdfast.test.mysqld="command"} runs that program as the database. The command may have a prefix, such
 *       as an emulator.
 * </ul>
 */
public final class TestInfrastructure {
    /** How many times slower than a native one the database may be, from {@code -Dholdfast.test.timeout-scale}. */
    public static final int TIMEOUT_SCALE = Integer.getInteger("holdfast.test.timeout-scale", 1);

    static final String INSTALL_HINT = "Start Docker, or install MariaDB (or MySQL) and Redis; on Debian or Ubuntu:"
            + " apt-get install mariadb-server redis-server";

    private static final String MODE = System.getProperty("holdfast.test.servers", "auto");
    private static final String MYSQLD = System.getProperty("holdfast.test.mysqld", "");

    private static final Supplier<Boolean> DOCKER = SingletonSupplier.of(TestInfrastructure::isLocalDockerAvailable);
    private static final Supplier<DatabaseServer> SHARED_DATABASE =
            SingletonSupplier.of(TestInfrastructure::startDatabase);
    private static final Supplier<RedisServer> SHARED_REDIS = SingletonSupplier.of(TestInfrastructure::startRedis);

    private TestInfrastructure() {}

    public static boolean isAvailable() {
        return switch (MODE) {
            case "embedded" -> false;
            case "auto", "required" -> {
                boolean found =
                        findDatabaseFactory().isPresent() && findRedisFactory().isPresent();
                if (!found && (MODE.equals("required") || !MYSQLD.isBlank())) {
                    throw new IllegalStateException("This run needs a database server and Redis. " + INSTALL_HINT);
                }
                yield found;
            }
            default -> throw new IllegalArgumentException("holdfast.test.servers is auto, required or embedded");
        };
    }

    /** A fresh schema on the database server that all tests share. Never inject faults into it. */
    public static TestSchema createSchema() {
        return SHARED_DATABASE.get().createSchema();
    }

    /** The Redis that all tests share. Never inject faults into it. */
    public static RedisServer getSharedRedis() {
        return SHARED_REDIS.get();
    }

    /** Settings for a new, empty shop on the shared servers. Instances given the same ones serve the same shop. */
    public static Map<String, String> createShopSettings() {
        var settings = new HashMap<>(createSchema().getSettings());
        settings.putAll(getSharedRedis().getSettings());
        return settings;
    }

    /** A dedicated database server for fault injection. The caller closes it. */
    public static DatabaseServer startDatabase() {
        return findDatabaseFactory()
                .orElseThrow(() -> new IllegalStateException(INSTALL_HINT))
                .get();
    }

    /** A dedicated Redis for fault injection. The caller closes it. */
    public static RedisServer startRedis() {
        return findRedisFactory()
                .orElseThrow(() -> new IllegalStateException(INSTALL_HINT))
                .get();
    }

    private static Optional<Supplier<DatabaseServer>> findDatabaseFactory() {
        if (!MYSQLD.isBlank()) {
            return Optional.of(
                    () -> DatabaseServer.startLocal(List.of(MYSQLD.strip().split("\\s+", -1))));
        }
        return DOCKER.get()
                ? Optional.of(DatabaseServer::startInContainer)
                : LocalProcessServer.findProgram("mariadbd", "mysqld")
                        .map(program -> () -> DatabaseServer.startLocal(List.of(program)));
    }

    private static Optional<Supplier<RedisServer>> findRedisFactory() {
        return DOCKER.get()
                ? Optional.of(RedisServer::startInContainer)
                : LocalProcessServer.findProgram("redis-server").map(program -> () -> RedisServer.startLocal(program));
    }

    /** Test servers have no passwords and listen on loopback only, so an engine on another host is of no use. */
    private static boolean isLocalDockerAvailable() {
        var docker = DockerClientFactory.instance();
        return docker.isDockerAvailable()
                && List.of("localhost", PortAllocator.LOOPBACK).contains(docker.dockerHostIpAddress());
    }
}
