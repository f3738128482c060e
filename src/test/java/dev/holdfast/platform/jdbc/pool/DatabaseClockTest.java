package dev.holdfast.platform.jdbc.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseClockTest {
    private static final Duration ONE_WAY_LATENCY = Duration.ofMillis(2);

    private Instant serverTime = Instant.parse("2030-01-01T00:00:00Z");
    private long timerNanos = -77;
    private int queryCount;
    private boolean isServerDown;
    private final DatabaseClock clock = new DatabaseClock(this::queryServer, () -> timerNanos);

    @Test
    void advancesWithoutQueryingTheServer() {
        int initialQueryCount = queryCount;

        advanceTime(Duration.ofMinutes(15));

        assertWithinLatencyOfServer();
        assertThat(queryCount).isEqualTo(initialQueryCount);
    }

    @ParameterizedTest
    @ValueSource(longs = {-1_200, 60})
    void followsAStepOfTheServerClock(long stepSeconds) {
        serverTime = serverTime.plusSeconds(stepSeconds);

        clock.synchronize();

        assertWithinLatencyOfServer();
    }

    @Test
    void keepsRunningWhileTheServerIsDown() {
        isServerDown = true;
        advanceTime(Duration.ofMinutes(1));

        clock.synchronize();

        assertWithinLatencyOfServer();
    }

    private void assertWithinLatencyOfServer() {
        assertThat(clock.instant()).isBetween(serverTime.minus(ONE_WAY_LATENCY), serverTime.plus(ONE_WAY_LATENCY));
    }

    private Instant queryServer() {
        queryCount++;
        if (isServerDown) {
            throw new org.springframework.dao.DataAccessResourceFailureException("Connection refused");
        }
        advanceTime(ONE_WAY_LATENCY);
        Instant time = serverTime;
        advanceTime(ONE_WAY_LATENCY);
        return time;
    }

    private void advanceTime(Duration duration) {
        serverTime = serverTime.plus(duration);
        timerNanos += duration.toNanos();
    }
}
