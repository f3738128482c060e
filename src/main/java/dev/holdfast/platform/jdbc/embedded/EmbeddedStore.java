package dev.holdfast.platform.jdbc.embedded;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.springframework.jdbc.support.JdbcUtils;

/** The embedded database's file, and a connection outside the pools that keeps it open. Not thread-safe. */
final class EmbeddedStore implements AutoCloseable {
    /** Reopening with less free space would only lead to the next outage. */
    static final int MIN_FREE_BYTES = 8 << 20;

    private final Path dataDirectory;
    private final EmbeddedDataSource dataSource;
    private final EmbeddedLock lock;
    private Connection connection;

    EmbeddedStore(Path dataDirectory) throws SQLException {
        this.dataDirectory = dataDirectory;
        this.dataSource = new EmbeddedDataSource(dataDirectory);
        this.lock = new EmbeddedLock(dataDirectory);
        this.connection = dataSource.getConnection();
        sync();
    }

    long getFileBytes() {
        return dataDirectory.resolve("holdfast.mv.db").toFile().length();
    }

    long getFreeBytes() {
        return dataDirectory.toFile().getUsableSpace();
    }

    /** H2 closes the database when a write fails, but its connections still pass {@link Connection#isValid}. */
    void checkOpen() throws SQLException {
        execute("select 1");
    }

    /** Writes a temporary file, because {@link #getFreeBytes} ignores quotas and resource limits. */
    void checkWritable() throws IOException {
        try (OutputStream probe =
                Files.newOutputStream(dataDirectory.resolve("holdfast.probe"), CREATE, WRITE, DELETE_ON_CLOSE)) {
            byte[] block = new byte[64 << 10];
            for (int written = 0; written < MIN_FREE_BYTES; written += block.length) {
                probe.write(block);
            }
        }
    }

    /**
     * Rolls back and closes every session. H2 then copies the live pages to a temporary file, syncs it and renames it
     * over the original, so a crash leaves one complete file or the other. The next open deletes an incomplete copy.
     */
    void compactAndShutDown() throws SQLException {
        execute("shutdown compact");
    }

    void reopen() throws SQLException {
        JdbcUtils.closeConnection(connection);
        connection = dataSource.getConnection();
        sync();
    }

    /** Recovery can find a commit that was never synced, and a retried request would acknowledge it. */
    private void sync() throws SQLException {
        execute("checkpoint sync");
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() {
        JdbcUtils.closeConnection(connection);
        lock.close();
    }
}
