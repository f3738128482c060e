package dev.holdfast.platform.jdbc.embedded;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.holdfast.platform.error.InvalidConfigurationException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Excludes other processes from the data directory. H2 releases its own lock during a compaction or an outage. */
final class EmbeddedLock implements AutoCloseable {
    private final FileChannel file;

    EmbeddedLock(Path dataDirectory) {
        try {
            file = FileChannel.open(dataDirectory.resolve("holdfast.lock"), CREATE, WRITE);
            if (file.tryLock() == null) {
                file.close();
                throw new InvalidConfigurationException(
                        "The embedded database in " + dataDirectory + " is in use.", "Stop the instance that uses it.");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
