package dev.holdfast.platform.jdbc.embedded;

import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;

/** The H2 database in the data directory. */
public final class EmbeddedDatabase {
    private EmbeddedDatabase() {}

    public static void configurePool(HikariDataSource pool, Path dataDirectory) {
        pool.setJdbcUrl(getUrl(dataDirectory));
        pool.setUsername("holdfast");
        pool.setPassword("");
        pool.setDataSource(new EmbeddedDataSource(dataDirectory));
        pool.setAllowPoolSuspension(true);
    }

    /**
     * H2 writes each commit at once ({@code WRITE_DELAY}), and only ever appends ({@code REUSE_SPACE}): once it writes
     * into freed space, its recovery from a crash can miss the latest commits, synced or not. The space comes back through
     * {@link EmbeddedCompaction}, and at a clean stop ({@code DEFRAG_ALWAYS}), which Spring performs after the last response.
     */
    static String getUrl(Path dataDirectory) {
        return "jdbc:h2:file:" + dataDirectory.toAbsolutePath().resolve("holdfast")
                + ";MODE=MySQL;DATABASE_TO_LOWER=TRUE;DB_CLOSE_ON_EXIT=FALSE"
                + ";WRITE_DELAY=0;REUSE_SPACE=FALSE;RETENTION_TIME=1000;DEFRAG_ALWAYS=TRUE";
    }
}
