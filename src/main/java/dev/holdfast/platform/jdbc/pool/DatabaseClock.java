package dev.holdfast.platform.jdbc.pool;

import dev.holdfast.platform.OperationName;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;

/**
 * The database server's time in whole milliseconds, so that all instances agree on deadlines. It is sampled in the
 * background and extrapolated with the monotonic timer, so reading it costs no round trip.
 */
final class DatabaseClock extends Clock {
    private static final Logger log = LoggerFactory.getLogger(DatabaseClock.class);

    private final InstantSource server;
    private final LongSupplier nanoTimer;

    /** Nanoseconds since the epoch, less the timer's value. */
    private volatile long offsetNanos;

    DatabaseClock(InstantSource server, LongSupplier nanoTimer) {
        this.server = server;
        this.nanoTimer = nanoTimer;
        offsetNanos = readServerNanos() - nanoTimer.getAsLong();
        // The first sample may include the time to connect.
        synchronize();
    }

    /** The server read its clock at some point of the round trip, so an offset within that range is left as it is. */
    @Scheduled(fixedDelay = 1_000)
    @OperationName("DatabaseClock.synchronize")
    void synchronize() {
        try {
            long startNanos = nanoTimer.getAsLong();
            long serverNanos = readServerNanos();
            offsetNanos = Math.clamp(offsetNanos, serverNanos - nanoTimer.getAsLong(), serverNanos - startNanos);
        } catch (DataAccessException e) {
            log.debug("The clock keeps its last offset", e);
        }
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(TimeUnit.NANOSECONDS.toMillis(nanoTimer.getAsLong() + offsetNanos));
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        InstantSource source = () -> instant();
        return source.withZone(zone);
    }

    private long readServerNanos() {
        return ChronoUnit.NANOS.between(Instant.EPOCH, server.instant());
    }
}
