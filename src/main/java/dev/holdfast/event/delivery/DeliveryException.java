package dev.holdfast.event.delivery;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import org.springframework.util.StringUtils;

/** A receiver did not accept its events. The reason is logged and shown, so it never holds a secret. */
public final class DeliveryException extends Exception {
    private static final int MAX_REASON_CHARS = 255;

    public enum Kind {
        /** The cause may be the event or the receiver. */
        ERROR,
        /** The receiver is running, and refused the request. */
        REJECTED,
        /** The receiver asks for a pause of all calls. */
        THROTTLED,
        /** The receiver asks for no more calls, which disables the subscription. */
        GONE
    }

    private final Kind kind;
    private final Duration retryAfter;

    public DeliveryException(String reason) {
        this(reason, Kind.ERROR, Duration.ZERO);
    }

    /** {@code retryAfter} is the minimum delay before the next attempt. */
    public DeliveryException(String reason, Kind kind, Duration retryAfter) {
        // A reason may quote what a receiver sent.
        super(StringUtils.truncate(reason, MAX_REASON_CHARS).replaceAll("[^ -~]", "?"), null, false, false);
        this.kind = kind;
        this.retryAfter = retryAfter;
    }

    String getReason() {
        return requireNonNull(getMessage());
    }

    Kind getKind() {
        return kind;
    }

    Duration getRetryAfter() {
        return retryAfter;
    }
}
