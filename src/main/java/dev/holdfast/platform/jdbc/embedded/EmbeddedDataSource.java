package dev.holdfast.platform.jdbc.embedded;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Opens physical connections to the embedded database, or rejects them with the cause of an outage. */
final class EmbeddedDataSource extends DriverManagerDataSource {
    private final Path dataDirectory;
    private volatile @Nullable Exception outageCause;
    private volatile int loginTimeoutSeconds;

    EmbeddedDataSource(Path dataDirectory) {
        super(EmbeddedDatabase.getUrl(dataDirectory), "holdfast", "");
        this.dataDirectory = dataDirectory;
    }

    /** Connections are rejected while {@code cause} is not null. Hikari passes it on to each borrower. */
    void setOutageCause(@Nullable Exception cause) {
        outageCause = cause;
    }

    @Override
    protected Connection getConnectionFromDriver(Properties properties) throws SQLException {
        Exception cause = outageCause;
        if (cause != null) {
            throw new SQLTransientConnectionException("The embedded database is unavailable", cause);
        }
        Connection connection = super.getConnectionFromDriver(properties);
        try {
            syncDirectory();
            return connection;
        } catch (IOException e) {
            connection.close();
            throw new SQLTransientConnectionException("Cannot sync the directory " + dataDirectory, e);
        }
    }

    /**
     * H2 syncs a compacted file before the atomic rename, but not the directory afterwards. A power failure could undo
     * the rename and so lose every later commit. Each of those commits needs a new connection, so this precedes it.
     */
    private void syncDirectory() throws IOException {
        // Windows cannot open a directory as a channel.
        if (dataDirectory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel directory = FileChannel.open(dataDirectory)) {
                directory.force(true);
            }
        }
    }

    /** Hikari sets this, and at shutdown waits that long for a connection that is being opened. */
    @Override
    public void setLoginTimeout(int seconds) {
        loginTimeoutSeconds = seconds;
    }

    @Override
    public int getLoginTimeout() {
        return loginTimeoutSeconds;
    }
}
