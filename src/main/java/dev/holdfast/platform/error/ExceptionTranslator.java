package dev.holdfast.platform.error;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.holdfast.platform.jdbc.SqlErrorCategory;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.MethodArgumentNotValidException;
import org.springframework.web.bind.MissingPathVariableException;
import org.springframework.web.bind.MissingRequestHeaderException;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;

/** Maps any exception to the error that the caller gets. */
public final class ExceptionTranslator {
    private static final Logger log = LoggerFactory.getLogger(ExceptionTranslator.class);
    private static final Duration DISK_FULL_LOG_INTERVAL = Duration.ofSeconds(10);
    private static final AtomicLong nextDiskFullLogNanos = new AtomicLong(System.nanoTime());

    private ExceptionTranslator() {}

    public static ApiException createUnknownEndpointError() {
        return ErrorCode.NOT_FOUND.createException("There is no such endpoint. /v3/api-docs lists them all.");
    }

    static ApiException createInternalError() {
        return ErrorCode.INTERNAL_ERROR.createException("Holdfast failed. Its log has the cause.");
    }

    public static ApiException translate(Exception failure) {
        if (failure instanceof ApiException rejection) {
            return rejection;
        }

        if (NestedExceptionUtils.getRootCause(failure) instanceof ApiException rejection) {
            return rejection;
        }
        if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return mismatch.getParameter().hasParameterAnnotation(PathVariable.class)
                    ? ErrorCode.NOT_FOUND.createException("Nothing has this " + mismatch.getName() + ".")
                    : ApiException.invalid(
                            mismatch.getName(),
                            JacksonExceptionTranslator.describeExpectedType(mismatch.getRequiredType()));
        }
        if (failure instanceof MissingPathVariableException blank && blank.isMissingAfterConversion()) {
            return ErrorCode.NOT_FOUND.createException("Nothing has a blank " + blank.getVariableName() + ".");
        }
        if (failure instanceof MethodArgumentNotValidException binding && binding.getFieldError() != null) {
            String field = requireNonNull(binding.getFieldError()).getField();
            return ApiException.invalid(
                    field, JacksonExceptionTranslator.describeExpectedType(binding.getFieldType(field)));
        }
        if (failure instanceof MissingRequestHeaderException missing) {
            return ApiException.invalid(missing.getHeaderName(), "is a required header");
        }
        if (failure instanceof MissingServletRequestParameterException missing) {
            return ApiException.invalid(missing.getParameterName(), "is required");
        }
        if (failure instanceof InvalidParameterException) {
            return ApiException.invalid("query", "must be percent-encoded UTF-8");
        }
        if (failure instanceof ErrorResponse standard
                && standard.getStatusCode().is4xxClientError()) {
            return translateStatus(standard);
        }
        return translateServerFailure(failure);
    }

    private static ApiException translateStatus(ErrorResponse failure) {
        String detail = requireNonNullElse(failure.getBody().getDetail(), "The request is not understood.");
        return switch (failure.getStatusCode().value()) {
            case 404 -> createUnknownEndpointError();
            case 405 ->
                ErrorCode.METHOD_NOT_ALLOWED.createException(detail + " The Allow header lists those that are.");
            case 406 -> ErrorCode.NOT_ACCEPTABLE.createException(detail);
            case 415 ->
                ErrorCode.UNSUPPORTED_MEDIA_TYPE.createException(detail + " The Accept header lists those that are.");
            default -> ApiException.invalid("request", "is not understood: " + detail);
        };
    }

    private static ApiException translateServerFailure(Exception failure) {
        if (SqlErrorCategory.isDiskFull(failure)) {
            logDiskFull(failure);
            return ApiException.busy("The disk that this request writes to is full.");
        }
        return switch (SqlErrorCategory.of(failure)) {
            case CONFLICT, LOCK_TIMEOUT ->
                ApiException.busy("Another transaction holds a row that this request needs.");
            case UNAVAILABLE -> ApiException.busy("The database cannot be reached, or no connection to it is free.");
            case OTHER -> {
                log.error("A request failed", failure);
                yield createInternalError();
            }
        };
    }

    /** Rate-limited, because every request fails alike and the log may be on the same disk. */
    private static void logDiskFull(Exception failure) {
        long now = System.nanoTime();
        long due = nextDiskFullLogNanos.get();
        if (now - due >= 0 && nextDiskFullLogNanos.compareAndSet(due, now + DISK_FULL_LOG_INTERVAL.toNanos())) {
            log.error(
                    "A request failed on a full disk: {}",
                    NestedExceptionUtils.getMostSpecificCause(failure).toString());
        }
    }
}
