package dev.holdfast.platform.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.error.ExceptionTranslator;
import jakarta.persistence.OptimisticLockException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.dao.OptimisticLockingFailureException;

class SqlErrorCategoryTest {
    static List<Exception> listDiskFullErrors() {
        return List.of(
                new SQLException("Disk full", "HY000", 1021),
                new SQLException("The table is full", "HY000", 1114),
                new SQLException("General error", "HY000", 50000, new IOException("No space left on device")),
                new IOException("Disk quota exceeded"));
    }

    @ParameterizedTest
    @MethodSource("listDiskFullErrors")
    void fullDiskIsAnUnknownOutcomeAndNamedInTheResponse(Exception cause) {
        var failure = new IllegalStateException(cause);
        ApiException rejection = ExceptionTranslator.translate(failure);

        assertThat(SqlErrorCategory.of(failure)).isEqualTo(SqlErrorCategory.UNAVAILABLE);
        assertThat(rejection.getCode()).isEqualTo(ErrorCode.BUSY);
        assertThat(rejection.getDetail()).contains("disk");
    }

    @Test
    void otherIoErrorIsNotAFullDisk() {
        assertThat(SqlErrorCategory.of(new IOException("Broken pipe"))).isEqualTo(SqlErrorCategory.OTHER);
    }

    @Test
    void nestedOptimisticLockFailureIsAConflict() {
        assertThat(List.of(new OptimisticLockException(), new OptimisticLockingFailureException("stale")))
                .extracting(cause -> SqlErrorCategory.of(new IllegalStateException(cause)))
                .containsOnly(SqlErrorCategory.CONFLICT);
    }
}
