package dev.holdfast.platform.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.support.AbstractIntegrationTest;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** Uses a table without any {@code CHECK} constraint. */
class OptimisticBatchWriterTest extends AbstractIntegrationTest {
    private static final OptimisticBatchWriter TABLE = new OptimisticBatchWriter("counters", "id", "amount");

    @Autowired
    private JdbcTemplate db;

    @Autowired
    private TransactionTemplate transaction;

    @BeforeEach
    void createTable() {
        db.execute("create table counters (id bigint primary key, amount bigint not null, version bigint not null)");
        TABLE.insert(db, List.of(JdbcSupport.toParameters(1L, 10L, 1L), JdbcSupport.toParameters(2L, 20L, 5L)));
    }

    @AfterEach
    void dropTable() {
        db.execute("drop table counters");
    }

    @Test
    void updatesRowsAtTheExpectedVersionEvenIfNoValueChanges() {
        TABLE.update(db, List.of(JdbcSupport.toParameters(1L, 11L, 2L), JdbcSupport.toParameters(2L, 20L, 6L)));

        assertThat(readRows()).containsExactly("11@2", "20@6");
    }

    @ParameterizedTest
    @CsvSource({"2, 5", "2, 7", "3, 2"})
    void oneStaleOrMissingRowFailsTheWholeUpdate(long id, long newVersion) {
        assertThatThrownBy(() -> transaction.executeWithoutResult(_ -> TABLE.update(
                        db,
                        List.of(JdbcSupport.toParameters(1L, 11L, 2L), JdbcSupport.toParameters(id, 21L, newVersion)))))
                .isInstanceOf(OptimisticLockingFailureException.class);

        assertThat(readRows()).containsExactly("10@1", "20@5");
    }

    private List<String> readRows() {
        return db.queryForList("select concat(amount, '@', version) from counters order by id", String.class);
    }
}
