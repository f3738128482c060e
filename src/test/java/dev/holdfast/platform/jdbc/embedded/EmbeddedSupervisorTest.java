package dev.holdfast.platform.jdbc.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.holdfast.platform.jdbc.SqlErrorCategory;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;

class EmbeddedSupervisorTest {
    private static final long THRESHOLD_BYTES = 1 << 20;

    @TempDir
    private Path dataDirectory;

    @Test
    void longTransactionInAnotherPoolIsRolledBackAndDoesNotBlockCompaction() throws SQLException {
        try (var writerPool = createPool();
                var otherPool = createPool();
                var _ = new EmbeddedSupervisor(dataDirectory, List.of(writerPool, otherPool), THRESHOLD_BYTES);
                Connection longTransaction = otherPool.getConnection();
                Statement statement = longTransaction.createStatement()) {
            var db = new JdbcTemplate(writerPool);
            db.execute("create table numbers (id int primary key)");
            longTransaction.setAutoCommit(false);
            statement.execute("insert into numbers values (-1)");

            // Each commit appends at least 4 KB.
            int rowCount = 400;
            for (int id = 0; id < rowCount; id++) {
                db.update("insert into numbers values (?)", id);
            }
            await().until(() -> dataDirectory.resolve("holdfast.mv.db").toFile().length() < THRESHOLD_BYTES);

            assertThatThrownBy(longTransaction::commit)
                    .extracting(SqlErrorCategory::of)
                    .isEqualTo(SqlErrorCategory.UNAVAILABLE);
            assertThat(new JdbcTemplate(otherPool).queryForObject("select count(*) from numbers", Integer.class))
                    .isEqualTo(rowCount);
            otherPool.evictConnection(longTransaction);
        }
    }

    private HikariDataSource createPool() {
        var pool = new HikariDataSource();
        pool.setMaximumPoolSize(2);
        pool.setConnectionTimeout(1_000);
        EmbeddedDatabase.configurePool(pool, dataDirectory);
        return pool;
    }
}
