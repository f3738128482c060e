package dev.holdfast.event.webhook;

import dev.holdfast.event.delivery.DeliveryException;
import dev.holdfast.event.delivery.DeliveryException.Kind;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import org.apache.hc.client5.http.utils.DateUtils;
import org.jspecify.annotations.Nullable;

/** A receiver's status code and {@code Retry-After} header. */
record WebhookResponse(int status, @Nullable String retryAfter) {
    private static final Duration MAX_RETRY_AFTER = Duration.ofDays(1);

    void requireSuccess(Instant now) throws DeliveryException {
        if (status / 100 == 2) {
            return;
        }
        Duration delay = parseRetryAfter(now);
        Kind kind = switch (status) {
            case 410 -> Kind.GONE;
            case 429 -> Kind.THROTTLED;
            case 503 -> delay.isPositive() ? Kind.THROTTLED : Kind.ERROR;
            default -> status / 100 == 4 ? Kind.REJECTED : Kind.ERROR;
        };
        throw new DeliveryException(
                "HTTP " + status + (status / 100 == 3 ? ", and redirects are not followed" : ""), kind, delay);
    }

    /** Seconds or an HTTP date, as in RFC 9110. Zero if the header is absent, malformed or in the past. */
    Duration parseRetryAfter(Instant now) {
        if (retryAfter == null) {
            return Duration.ZERO;
        }
        if (retryAfter.matches("\\d+")) {
            return Duration.ofSeconds(new BigInteger(retryAfter)
                    .min(BigInteger.valueOf(MAX_RETRY_AFTER.toSeconds()))
                    .longValue());
        }
        Instant date = DateUtils.parseStandardDate(retryAfter);
        return date == null
                ? Duration.ZERO
                : Duration.ofMillis(
                        Math.clamp(date.toEpochMilli() - now.toEpochMilli(), 0, MAX_RETRY_AFTER.toMillis()));
    }
}
