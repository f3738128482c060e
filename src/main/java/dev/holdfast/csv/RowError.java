package dev.holdfast.csv;

import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One of the {@code errors} of {@code INVALID_FILE}. The console shows its message, so that names no API parameter. */
public record RowError(int row, @Nullable String column, String message) {
    public static ApiException createException(int row, String message) {
        return new RowError(row, null, message).toException("");
    }

    /** {@code apiHint} is appended to the problem's {@code detail}, which only API clients see. */
    public ApiException toException(String apiHint) {
        return createException(List.of(this), 1, apiHint);
    }

    public static ApiException createException(List<RowError> listedErrors, int errorCount) {
        return createException(
                listedErrors, errorCount, errorCount == 1 ? "" : "The file has " + errorCount + " errors.");
    }

    private static ApiException createException(List<RowError> listedErrors, int errorCount, String suffix) {
        RowError first = listedErrors.getFirst();
        return ErrorCode.INVALID_FILE.createException(
                "Nothing was imported. Row %d: %s %s"
                        .formatted(first.row(), first.message(), suffix)
                        .strip(),
                Map.of("errors", listedErrors, "errorCount", errorCount));
    }
}
