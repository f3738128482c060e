package dev.holdfast.support;

import dev.holdfast.HoldfastApplication;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The service in a JVM of its own. Unless its settings say otherwise, it has the embedded database and test keys. */
public final class ApplicationProcess implements ControllableServer {
    private final Path directory = ShutdownHooks.createTemporaryDirectory("instance");
    private final int port = PortAllocator.allocatePort();
    private final Map<String, String> settings = new LinkedHashMap<>(TestApiKeys.SETTINGS);
    private final List<String> jvmOptions =
            new ArrayList<>(List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    private ChildProcess process;

    public ApplicationProcess() {
        withSetting("server.address", PortAllocator.LOOPBACK);
        withSetting("server.port", "" + port);
        withSetting("holdfast.data-dir", getDataDirectory().toString());
    }

    /** Starts them in parallel, and waits until all are ready. */
    public static void startAll(ApplicationProcess... instances) {
        Arrays.stream(instances).forEach(ApplicationProcess::launchProcess);
        Arrays.stream(instances).forEach(ApplicationProcess::awaitReady);
    }

    /** Sets a Spring property for the next start. */
    public ApplicationProcess withSetting(String name, String value) {
        settings.put(name, value);
        return this;
    }

    public ApplicationProcess withSetting(Map<String, String> more) {
        settings.putAll(more);
        return this;
    }

    public ApplicationProcess withoutSettings(String... names) {
        Arrays.stream(names).forEach(settings::remove);
        return this;
    }

    public ApplicationProcess withJvmOption(String option) {
        jvmOptions.add(option);
        return this;
    }

    public ApplicationProcess start() {
        startAll(this);
        return this;
    }

    /** Starts it expecting a startup failure, and returns its log. */
    public String startAndExpectFailure() {
        launchProcess();
        try {
            awaitReady();
        } catch (IllegalStateException startupFailure) {
            if (awaitExit() != 0) {
                return readLog();
            }
        }
        kill();
        throw new AssertionError("The service should have refused to start:\n" + readLog());
    }

    /** Sends SIGTERM, and does not wait. */
    public void terminate() {
        process.sendSignal("TERM");
    }

    /** Simulates a full disk: a write beyond offset {@code maxBytes} of any file fails. */
    public void limitFileSize(long maxBytes) {
        process.setFileSizeLimit("" + maxBytes);
    }

    public void removeFileSizeLimit() {
        process.setFileSizeLimit("unlimited");
    }

    public int awaitExit() {
        return process.awaitExit();
    }

    @Override
    public void kill() {
        if (process != null) {
            process.kill();
        }
    }

    @Override
    public void restart() {
        kill();
        start();
    }

    @Override
    public void suspend() {
        process.sendSignal("STOP");
    }

    @Override
    public void resume() {
        process.sendSignal("CONT");
    }

    @Override
    public int getPort() {
        return port;
    }

    public boolean isRunning() {
        return process != null && process.isAlive();
    }

    public Path getDataDirectory() {
        return directory.resolve("data");
    }

    /** What it has printed since its latest start. */
    public String readLog() {
        return process.readLog();
    }

    public ApiClient createAnonymousClient() {
        return ApiClient.forPort(port);
    }

    public ApiClient createStorefrontClient() {
        return createAnonymousClient().withToken(TestApiKeys.STOREFRONT);
    }

    public ApiClient createAdminClient() {
        return createAnonymousClient().withToken(TestApiKeys.ADMIN);
    }

    public ShopApiFixture createShopFixture() {
        return new ShopApiFixture(createStorefrontClient(), createAdminClient());
    }

    private void launchProcess() {
        if (isRunning()) {
            throw new IllegalStateException("The instance is running already");
        }
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", buildClasspath(), HoldfastApplication.class.getName()));
        settings.forEach((name, value) -> command.add("--" + name + "=" + value));
        process = new ChildProcess(command, directory);
    }

    private void awaitReady() {
        process.awaitReady(() -> createAnonymousClient()
                        .withRootPath()
                        .get("/actuator/health/readiness")
                        .status()
                == 200);
    }

    /** Leaves out the test classes, or the service's component scan would pick up the tests' beans. */
    private static String buildClasspath() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.isEmpty() && !Path.of(entry).endsWith("test-classes"))
                .collect(Collectors.joining(File.pathSeparator));
    }
}
