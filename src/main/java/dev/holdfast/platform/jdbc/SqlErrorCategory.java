package dev.holdfast.platform.jdbc;

import jakarta.persistence.OptimisticLockException;
import java.io.IOException;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.dao.OptimisticLockingFailureException;

/** What a failure means for its caller, whichever database and library reported it. */
public enum SqlErrorCategory {
    /** A concurrent write: a stale version, a duplicate key or a deadlock. Retryable. */
    CONFLICT,
    /** A row stayed locked for longer than the lock timeout. */
    LOCK_TIMEOUT,
    /** The connection failed, or a disk is full. If that was during a commit, the outcome is unknown. */
    UNAVAILABLE,
    OTHER;

    /** ENOSPC, EDQUOT, EFBIG and Windows' ERROR_DISK_FULL, which Java reports only as text. */
    private static final Pattern DISK_FULL_MESSAGE =
            Pattern.compile("No space left on device|[Qq]uota exceeded|File too large|not enough space on the disk");

    public static SqlErrorCategory of(Throwable failure) {
        if (isDiskFull(failure)) {
            return UNAVAILABLE;
        }
        if (streamCauses(failure)
                .anyMatch(cause -> cause instanceof OptimisticLockingFailureException
                        || cause instanceof OptimisticLockException)) {
            return CONFLICT;
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql
                    && !(cause instanceof BatchUpdateException && cause.getCause() instanceof SQLException)) {
                return classify(sql);
            }
        }
        return OTHER;
    }

    /** Whether a write lacked disk space, on the database server or on this host. */
    public static boolean isDiskFull(Throwable failure) {
        return streamCauses(failure).anyMatch(cause -> switch (cause) {
            case SQLException sql -> sql.getErrorCode() == 1021 || sql.getErrorCode() == 1114;
            case IOException io ->
                DISK_FULL_MESSAGE.matcher(String.valueOf(io.getMessage())).find();
            default -> false;
        });
    }

    private static Stream<Throwable> streamCauses(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }

    private static SqlErrorCategory classify(SQLException failure) {
        String state = failure.getSQLState();
        // The codes below 10000 are MySQL's and MariaDB's, the others H2's.
        return switch (failure.getErrorCode()) {
            case 1062, 1213, 23505, 40001, 90131 -> CONFLICT;
            case 1205, 50200 -> LOCK_TIMEOUT;
            case 1047, 1180, 1290, 1317, 1836, 1927, 4031, 57014, 90098, 90121, 90135 -> UNAVAILABLE;
            default ->
                state == null || state.startsWith("08") || failure instanceof SQLTransientConnectionException
                        ? UNAVAILABLE
                        : OTHER;
        };
    }
}
