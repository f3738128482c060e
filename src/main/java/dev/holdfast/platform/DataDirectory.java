package dev.holdfast.platform;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Where the embedded database and its keys live. */
public final class DataDirectory {
    private DataDirectory() {}

    /** A missing directory is made for its owner alone, since the database holds orders and webhook secrets. */
    public static Path resolveOrCreate(HoldfastProperties settings) throws IOException {
        Path directory = settings.dataDir().toPath().toAbsolutePath().normalize();
        if (Files.notExists(directory)) {
            // A temporary directory is private from the moment it exists.
            Path temporaryDirectory =
                    Files.createTempDirectory(Files.createDirectories(requireNonNull(directory.getParent())), "data");
            Files.move(temporaryDirectory, directory, StandardCopyOption.ATOMIC_MOVE);
        }
        return directory;
    }
}
