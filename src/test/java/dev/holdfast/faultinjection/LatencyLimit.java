package dev.holdfast.faultinjection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.TestInfrastructure;
import java.time.Duration;
import java.util.concurrent.Callable;

/**
 * A latency that Holdfast guarantees. {@link TestInfrastructure#TIMEOUT_SCALE} scales every limit, for an emulated
 * server.
 */
record LatencyLimit(Duration duration) {
    /** For conditions without a guaranteed latency. */
    static final Duration WAIT_TIMEOUT = ofSeconds(60).getScaledDuration();

    static LatencyLimit ofSeconds(int seconds) {
        return new LatencyLimit(Duration.ofSeconds(seconds));
    }

    static void waitUntil(String description, Callable<Boolean> condition) {
        await(description)
                .pollInterval(Duration.ofMillis(50))
                .atMost(WAIT_TIMEOUT)
                .until(condition);
    }

    Duration getScaledDuration() {
        return duration.multipliedBy(TestInfrastructure.TIMEOUT_SCALE);
    }

    /** Also prints the time, so that a shrinking margin shows before it fails. */
    void assertMet(String description, Duration elapsed) {
        System.out.printf(
                "%s: %d ms of %d%n",
                description, elapsed.toMillis(), getScaledDuration().toMillis());
        assertThat(elapsed).as(description).isLessThan(getScaledDuration());
    }

    void assertMet(String description, Runnable action) {
        long start = System.nanoTime();
        action.run();
        assertMet(description, Duration.ofNanos(System.nanoTime() - start));
    }
}
