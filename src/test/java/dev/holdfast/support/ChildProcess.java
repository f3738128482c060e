package dev.holdfast.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ConditionTimeoutException;

/** One run of a program, with its output in a file. It does not outlive the tests. */
public final class ChildProcess {
    /** Long enough for an emulated MySQL on a busy machine. */
    static final Duration PROCESS_TIMEOUT = Duration.ofMinutes(3);

    private final List<String> command;
    private final Path log;
    private final Process process;

    ChildProcess(List<String> command, Path directory) {
        this.command = command;
        try {
            log = Files.createTempFile(directory, "output-", ".log");
            var builder = new ProcessBuilder(command)
                    .directory(directory.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            // A developer's own settings must never point a test at a real database.
            builder.environment().keySet().removeIf(name -> name.matches("(HOLDFAST|SPRING|SERVER)_.*"));
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ShutdownHooks.closeAtExit(this::kill);
    }

    /** Runs a program to its end and returns its output. */
    public static String run(List<String> command, Path directory) {
        var child = new ChildProcess(command, directory);
        if (child.awaitExit() != 0) {
            throw child.createFailure("failed");
        }
        return child.readLog();
    }

    void awaitReady(Callable<Boolean> readinessCheck) {
        try {
            await().atMost(PROCESS_TIMEOUT).ignoreExceptions().until(() -> !process.isAlive() || readinessCheck.call());
        } catch (ConditionTimeoutException e) {
            kill();
        }
        if (!process.isAlive()) {
            throw createFailure("did not start");
        }
    }

    int awaitExit() {
        Process exitedProcess = process.onExit()
                .completeOnTimeout(null, PROCESS_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                .join();
        if (exitedProcess == null) {
            throw createFailure("did not exit");
        }
        return exitedProcess.exitValue();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    void kill() {
        process.destroyForcibly();
        awaitExit();
    }

    /** Goes through the shell's own {@code kill}, as a slim system has no such program. */
    void sendSignal(String name) {
        run(List.of("sh", "-c", "kill -" + name + " " + process.pid()), log.getParent());
    }

    /** Sets the soft RLIMIT_FSIZE, which needs no privilege. {@code limit} is a byte count or "unlimited". */
    void setFileSizeLimit(String limit) {
        run(List.of("prlimit", "--pid", "" + process.pid(), "--fsize=" + limit + ":"), log.getParent());
    }

    String readLog() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private IllegalStateException createFailure(String description) {
        return new IllegalStateException(command.get(0) + " " + description + ":\n" + readLog());
    }
}
