package dev.holdfast.platform.jdbc.pool;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.holdfast.platform.Operation;
import dev.holdfast.platform.Workload;
import dev.holdfast.platform.jdbc.OptimisticBatchWriter;
import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.EnabledIfServersAvailable;
import dev.holdfast.support.PrometheusSnapshot;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class ConnectionUsageTrackerTest extends AbstractIntegrationTest {
    @Autowired
    private DataSource pool;

    @Test
    void holdTimeIsMeasuredForRequestsBatchesAndJobs() {
        PrometheusSnapshot before = PrometheusSnapshot.of(admin);

        shop.placeOrder(shop.createProduct(1).withQuantity(1));
        admin.get("/admin/orders").expectStatus(200);

        for (String operation : List.of("OrderController.listOrders", "orders", "PaymentTimeout.cancelOverdueOrders")) {
            String series = "holdfast_connection_hold_seconds_sum{operation=\"" + operation + "\"}";
            await().untilAsserted(() -> assertThat(PrometheusSnapshot.of(admin).getIncrease(before, series))
                    .as(series)
                    .isPositive());
        }
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void anExhaustedPoolLogsItsConnectionHolders(CapturedOutput log) throws Exception {
        var hikari = new HikariDataSource();
        hikari.setJdbcUrl("jdbc:h2:mem:" + createUniqueName("pool"));
        hikari.setMaximumPoolSize(2);
        hikari.setConnectionTimeout(1_000);
        try (var small = new BulkheadDataSource(
                Map.of(Workload.BACKGROUND, hikari), new ConnectionUsageTracker(new SimpleMeterRegistry()))) {
            borrowAs("finished", small).close();
            try (var first = borrowAs("slow-report", small);
                    var second = borrowAs("slow-report", small)) {
                assertThatThrownBy(() -> borrowAs("checkout", small))
                        .hasCauseInstanceOf(SQLTransientConnectionException.class);
            }
        }

        assertThat(log.getAll()).containsPattern("came free for checkout: slow-report holds 2 for up to \\d+ ms\\R");
    }

    @Test
    @EnabledIfServersAvailable
    void eachStatementIncludesTheOperationName() {
        JdbcTemplate db = new JdbcTemplate(pool);
        db.execute("set global log_output = 'TABLE', global general_log = 1");
        try {
            shop.placePaidOrder(shop.createProduct(1).withQuantity(1));
            admin.get("/admin/orders").expectStatus(200);
        } finally {
            db.execute("set global general_log = 0");
        }

        List<String> statements =
                db.queryForList("select convert(argument using utf8mb4) from mysql.general_log", String.class).stream()
                        .filter(sql ->
                                sql.matches("(?is).*\\b(from|into|update) (orders|products?|inventory|ledger)\\b.*"))
                        .toList();
        assertThat(statements)
                .allMatch(sql -> sql.matches("(?s)\\w+ /\\* [\\w.-]+ \\*/.*"))
                .anyMatch(sql -> sql.startsWith("insert /* orders */ into orders"))
                .anyMatch(sql -> sql.startsWith("select /* OrderController.listOrders */"))
                .as("Hibernate's, which name their columns by an alias")
                .anyMatch(sql -> sql.matches("(?s)select /\\* orders \\*/ \\w+_0\\..*"));
    }

    @Test
    @EnabledIfServersAvailable
    void theCommentDoesNotBreakUpABatch() throws SQLException {
        var table = new OptimisticBatchWriter("batched", "id", "amount");
        try (Connection commentingConnection = pool.getConnection()) {

            assertThat(countBatchStatements(table::insert, commentingConnection, false))
                    .isOne();
            assertThat(countBatchStatements(table::update, commentingConnection, true))
                    .isOne();
        }
    }

    /** How many statements the server runs to write 100 rows. */
    private static long countBatchStatements(
            BiConsumer<JdbcTemplate, List<Object[]>> write, Connection connection, boolean rowsExist) {
        var db = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
        db.execute("create temporary table batched (id int primary key, amount int, version int)");
        try {
            if (rowsExist) {
                db.batchUpdate(
                        "insert into batched values (?, 0, 0)",
                        IntStream.range(0, 100)
                                .mapToObj(id -> new Object[] {id})
                                .toList());
            }
            long before = getInsertCount(db);
            write.accept(
                    db,
                    IntStream.range(0, 100)
                            .mapToObj(id -> new Object[] {id, 7, 1})
                            .toList());
            assertThat(db.queryForObject("select sum(amount) from batched", Long.class))
                    .isEqualTo(700);
            return getInsertCount(db) - before;
        } finally {
            db.execute("drop temporary table batched");
        }
    }

    private static long getInsertCount(JdbcTemplate db) {
        return db.queryForObject("show session status like 'Com_insert'", (row, n) -> row.getLong(2));
    }

    private static Connection borrowAs(String operation, DataSource pool) throws Exception {
        var borrowTask = new FutureTask<>(
                () -> new Operation(Workload.BACKGROUND, operation).bind().call(pool::getConnection));
        new Thread(borrowTask).start();
        return borrowTask.get();
    }
}
