package dev.holdfast.upgrade;

import static org.awaitility.Awaitility.await;

import dev.holdfast.support.ApiClient;
import dev.holdfast.support.PortAllocator;
import dev.holdfast.support.ShutdownHooks;
import dev.holdfast.support.TestApiKeys;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One run of a released jar in a child process. */
final class ReleasedJar implements AutoCloseable {
    private final int port = PortAllocator.allocatePort();
    private final Process process;

    /** {@code commandPrefix} wraps the JVM, as {@code faketime} does. */
    ReleasedJar(List<String> commandPrefix, Path jar, Map<String, String> settings) throws IOException {
        var arguments = new HashMap<>(settings);
        arguments.putAll(TestApiKeys.SETTINGS);
        arguments.put("server.address", PortAllocator.LOOPBACK);
        arguments.put("server.port", "" + port);
        arguments.put("holdfast.webhooks.allowed-networks", PortAllocator.LOOPBACK);

        var command = new ArrayList<>(commandPrefix);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", jar.toString()));
        arguments.forEach((name, value) -> command.add("--" + name + "=" + value));

        var builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(
                        Path.of("target", "released-jar-" + port + ".log").toFile());
        // A developer's own settings must never point the jar at a real database.
        builder.environment().keySet().removeIf(name -> name.matches("(HOLDFAST|SPRING|SERVER)_.*"));
        // Otherwise the JVM's timed waits spin under faketime.
        builder.environment().putAll(Map.of("FAKETIME_DONT_FAKE_MONOTONIC", "1", "FAKETIME_FORCE_MONOTONIC_FIX", "0"));
        process = builder.start();
        ShutdownHooks.closeAtExit(this::killProcess);
        await().atMost(Duration.ofMinutes(3))
                .ignoreExceptions()
                .failFast("The jar exited; see target/released-jar-*.log", () -> !process.isAlive())
                .until(() -> getAdmin()
                                .withRootPath()
                                .get("/actuator/health/readiness")
                                .status()
                        == 200);
    }

    ApiClient getAdmin() {
        return ApiClient.forPort(port).withoutResponseValidation().withToken(TestApiKeys.ADMIN);
    }

    void killProcess() {
        getJvm().destroyForcibly();
        process.onExit().join();
    }

    /** Shuts down gracefully, which compacts the embedded database. */
    @Override
    public void close() {
        getJvm().destroy();
        process.onExit().join();
    }

    /** {@code faketime} forks the JVM, and does not forward signals to it. */
    private ProcessHandle getJvm() {
        return process.isAlive() ? process.children().findFirst().orElseGet(process::toHandle) : process.toHandle();
    }
}
