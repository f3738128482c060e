package dev.holdfast.event.delivery;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The timeout and backoff of a channel.
 *
 * @param callTimeout the maximum duration of a call
 * @param disableAfter how long a receiver may keep failing, or null for no limit
 */
public record DeliveryPolicy(
        Duration callTimeout, Duration maxBackoff, @Nullable Duration disableAfter) {
    /** No call starts later than this after the lease was acquired or renewed. */
    static final Duration TIME_SLICE = Duration.ofSeconds(2);

    /** Covers {@link #TIME_SLICE} and the clock skew between instances. */
    private static final Duration LEASE_MARGIN = Duration.ofSeconds(10);

    Duration getLeaseDuration() {
        return callTimeout.plus(LEASE_MARGIN);
    }

    /** A second, doubled {@code retryCount} times, minus up to 20% jitter. */
    Duration computeBackoff(int retryCount) {
        long backoffMillis = Math.min(1_000L << Math.min(retryCount, 30), maxBackoff.toMillis());
        return Duration.ofMillis(backoffMillis - ThreadLocalRandom.current().nextLong(backoffMillis / 5));
    }
}
