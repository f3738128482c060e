package dev.holdfast.platform.error;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;

/** An expected failure of a request. It has no stack trace, because a sell-out makes thousands a second. */
public final class ApiException extends RuntimeException {
    public record FieldError(String field, String message) {}

    private final ErrorCode code;
    private final transient Map<String, Object> properties;

    ApiException(ErrorCode code, String detail, Map<String, Object> properties) {
        super(detail, null, false, false);
        this.code = code;
        this.properties = properties;
    }

    public static ApiException invalid(String field, String message) {
        return ErrorCode.INVALID_REQUEST.createFieldException(field, message);
    }

    public static ApiException notFound(String kind, Object id) {
        return ErrorCode.NOT_FOUND.createException("There is no " + kind + " " + id + ".");
    }

    public static ApiException unknownProduct(@Nullable Long productId, @Nullable String sku) {
        return sku == null
                ? ErrorCode.UNKNOWN_PRODUCT.createException(
                        "No product has the id " + productId + ".", "productId", requireNonNull(productId))
                : ErrorCode.UNKNOWN_PRODUCT.createException("No product has the SKU " + sku + ".", "sku", sku);
    }

    /** Restores one from its code, its detail and the other members of its problem. */
    public static ApiException of(ErrorCode code, String detail, Map<String, Object> properties) {
        return new ApiException(code, detail, properties);
    }

    public static ApiException busy(String reason) {
        return ErrorCode.BUSY.createException(reason + " Send the same request again in a moment.");
    }

    public ProblemDetail toProblemDetail() {
        ProblemDetail problem = ProblemDetail.forStatusAndDetail(HttpStatus.valueOf(code.getStatus()), getDetail());
        problem.setType(URI.create("about:blank"));
        problem.setProperty("code", code);
        properties.forEach(problem::setProperty);
        return problem;
    }

    HttpHeaders createHeaders() {
        HttpHeaders headers = new HttpHeaders();
        headers.setContentType(MediaType.APPLICATION_PROBLEM_JSON);
        if (code == ErrorCode.BUSY) {
            headers.set(HttpHeaders.RETRY_AFTER, "1");
        } else if (code == ErrorCode.UNAUTHENTICATED) {
            headers.set(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        return headers;
    }

    public ErrorCode getCode() {
        return code;
    }

    public String getDetail() {
        return requireNonNull(getMessage());
    }

    public Map<String, Object> getProperties() {
        return properties;
    }

    /** The field that is to blame, if one is. */
    public Optional<FieldError> findFieldError() {
        return properties.get("errors") instanceof List<?> errors && errors.get(0) instanceof FieldError error
                ? Optional.of(error)
                : Optional.empty();
    }

    /** The same rejection, with its field named from the root of the body. */
    ApiException withFieldPrefix(String parent) {
        return findFieldError()
                .filter(error -> !parent.isEmpty())
                .map(error -> invalid(parent + "." + error.field(), error.message()))
                .orElse(this);
    }
}
