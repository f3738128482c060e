package dev.holdfast.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.springframework.util.FileSystemUtils;

/** Undoes at exit whatever the tests set up, newest first, so that a service stops before its database does. */
public final class ShutdownHooks {
    private static final Deque<AutoCloseable> PENDING = new ConcurrentLinkedDeque<>();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(ShutdownHooks::run, "test-cleanup"));
    }

    private ShutdownHooks() {}

    public static void closeAtExit(AutoCloseable resource) {
        PENDING.push(resource);
    }

    public static Path createTemporaryDirectory(String purpose) {
        try {
            Path directory = Files.createTempDirectory("holdfast-" + purpose + "-");
            closeAtExit(() -> FileSystemUtils.deleteRecursively(directory));
            return directory;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void run() {
        for (AutoCloseable resource : PENDING) {
            try {
                resource.close();
            } catch (Exception e) {
                System.err.println("Could not clean up after the tests: " + e);
            }
        }
    }
}
