package dev.holdfast.support;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicLong;

/** Runs like the real clock, in whole milliseconds, and can be advanced. It is monotonic, since tests share it. */
public final class AdjustableClock extends Clock {
    private final AtomicLong aheadMillis;
    private final ZoneId zone;

    public AdjustableClock() {
        this(new AtomicLong(), ZoneOffset.UTC);
    }

    private AdjustableClock(AtomicLong aheadMillis, ZoneId zone) {
        this.aheadMillis = aheadMillis;
        this.zone = zone;
    }

    public void advance(Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException("The clock only moves forward");
        }
        aheadMillis.addAndGet(duration.toMillis());
    }

    /** Does nothing if that time has passed. */
    public void advanceTo(Instant time) {
        aheadMillis.accumulateAndGet(time.toEpochMilli() - System.currentTimeMillis(), Math::max);
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(System.currentTimeMillis() + aheadMillis.get());
    }

    @Override
    public ZoneId getZone() {
        return zone;
    }

    @Override
    public Clock withZone(ZoneId other) {
        return new AdjustableClock(aheadMillis, other);
    }
}
