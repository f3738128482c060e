package dev.holdfast.platform.error;

import java.util.List;
import java.util.Map;

/** The {@code code} of a problem, with its HTTP status. */
public enum ErrorCode {
    INVALID_REQUEST(400),
    UNAUTHENTICATED(401),
    FORBIDDEN(403),
    NOT_FOUND(404),
    METHOD_NOT_ALLOWED(405),
    NOT_ACCEPTABLE(406),
    REQUEST_TIMEOUT(408),
    OUT_OF_STOCK(409),
    NOT_ON_SALE(409),
    PRICE_CHANGED(409),
    PURCHASE_LIMIT(409),
    CART_CHANGED(409),
    SKU_TAKEN(409),
    CATEGORY_IN_USE(409),
    WRONG_ORDER_STATE(409),
    PAYMENT_NOT_APPLIED(409),
    STOCK_PROMISED(409),
    STOCK_CHANGED(409),
    MORE_THAN_ORDERED(409),
    LOCATION_TAKEN(409),
    PAYMENT_REFERENCE_IN_USE(409),
    REFUND_ALREADY_DONE(409),
    WRONG_REFUND_STATE(409),
    BARCODE_TAKEN(409),
    OPTIONS_TAKEN(409),
    GROUP_TAKEN(409),
    GROUP_IN_USE(409),
    API_KEY_TAKEN(409),
    REQUEST_EXPIRED(409),
    INCOMING_STOCK_CLOSED(409),
    CURSOR_EXPIRED(410),
    STALE_EDIT(412),
    TOO_LARGE(413),
    UNSUPPORTED_MEDIA_TYPE(415),
    UNKNOWN_PRODUCT(422),
    UNKNOWN_CATEGORY(422),
    UNKNOWN_LOCATION(422),
    UNKNOWN_GROUP(422),
    UNKNOWN_INCOMING_STOCK(422),
    IDEMPOTENCY_KEY_REUSED(422),
    INVALID_FILE(422),
    INTERNAL_ERROR(500),
    BUSY(503);

    private final int status;

    ErrorCode(int status) {
        this.status = status;
    }

    public int getStatus() {
        return status;
    }

    public ApiException createException(String detail) {
        return new ApiException(this, detail, Map.of());
    }

    /** Blames one field of the request. */
    public ApiException createFieldException(String field, String message) {
        return createException(
                field + " " + message + ".", "errors", List.of(new ApiException.FieldError(field, message)));
    }

    /** With one more member in the problem, for a program to act on. */
    public ApiException createException(String detail, String name, Object value) {
        return createException(detail, Map.of(name, value));
    }

    public ApiException createException(String detail, Map<String, Object> members) {
        return new ApiException(this, detail, members);
    }
}
