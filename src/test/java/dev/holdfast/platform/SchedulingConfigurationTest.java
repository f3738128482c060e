package dev.holdfast.platform;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.CannotGetJdbcConnectionException;

class SchedulingConfigurationTest {
    @Test
    void aJobIgnoresAnOutageAndReportsAnyOtherFailure() {
        var outage = new CannotGetJdbcConnectionException("No connection", new SQLException("Refused", "08001"));
        var fault = new BadSqlGrammarException("query", "select", new SQLException("Syntax", "42000", 1064));

        assertThatCode(createFailingJob(outage)::run).doesNotThrowAnyException();
        assertThatThrownBy(createFailingJob(fault)::run).isSameAs(fault);
    }

    private static Runnable createFailingJob(RuntimeException failure) {
        return new SchedulingConfiguration.NamedJob("job", () -> {
            throw failure;
        });
    }
}
