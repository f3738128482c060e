package dev.holdfast.console.web;

import java.time.Instant;

/** One point of a chart over time. */
public record TimeSeriesPoint(long x, long y) {
    public static TimeSeriesPoint of(Instant time, long value) {
        return new TimeSeriesPoint(time.toEpochMilli(), value);
    }
}
