package dev.holdfast.event.delivery;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The recent results of the calls to one receiver.
 *
 * @param failures failed calls since the last success
 * @param failedEventCount distinct events among those calls, and then the failed probes
 */
public record ReceiverHealth(
        int failures,
        int failedEventCount,
        @Nullable Instant failingSince,
        @Nullable Instant lastSuccessAt,
        @Nullable String lastError,
        @Nullable Instant lastErrorAt,
        @Nullable Instant disabledAt) {
    /** From this {@code failedEventCount} on, the cause is taken to be the receiver and not the events. */
    static final int OUTAGE_THRESHOLD = 5;

    /** So that a few failures, far apart because Holdfast itself was down, do not disable a receiver. */
    private static final int FAILURES_TO_DISABLE = 5;

    public boolean isEnabled() {
        return disabledAt == null;
    }

    boolean isInOutage() {
        return failedEventCount >= OUTAGE_THRESHOLD;
    }

    boolean hasSucceededSince(Instant time) {
        return lastSuccessAt != null && !lastSuccessAt.isBefore(time);
    }

    /** The last error is retained after a recovery. */
    ReceiverHealth withSuccess(Instant now) {
        return new ReceiverHealth(0, 0, null, now, lastError, lastErrorAt, disabledAt);
    }

    ReceiverHealth withFailure(DeliveryException failure, boolean countsAsEvent, DeliveryPolicy policy, Instant now) {
        Instant since = requireNonNullElse(failingSince, now);
        Duration disableAfter = policy.disableAfter();
        boolean shouldDisable = failure.getKind() == DeliveryException.Kind.GONE
                || (disableAfter != null
                        && failures + 1 >= FAILURES_TO_DISABLE
                        && !now.isBefore(since.plus(disableAfter)));
        return new ReceiverHealth(
                failures + 1,
                failedEventCount + (countsAsEvent ? 1 : 0),
                since,
                lastSuccessAt,
                failure.getReason(),
                now,
                shouldDisable ? now : disabledAt);
    }
}
