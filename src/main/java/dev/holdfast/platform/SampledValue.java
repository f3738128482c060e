package dev.holdfast.platform;

import dev.holdfast.platform.jdbc.SqlErrorCategory;
import java.time.Duration;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The latest result of a background query, for gauges. A scrape then never waits for the database. */
public final class SampledValue {
    private static final Logger log = LoggerFactory.getLogger(SampledValue.class);
    private static final Duration MAX_AGE = Duration.ofSeconds(6);

    private record Sample(double value, long takenNanos) {}

    private final DoubleSupplier query;
    private volatile @Nullable Sample latest;

    public SampledValue(DoubleSupplier query) {
        this.query = query;
    }

    public void refresh() {
        try {
            latest = new Sample(query.getAsDouble(), System.nanoTime());
        } catch (RuntimeException e) {
            if (SqlErrorCategory.of(e) != SqlErrorCategory.UNAVAILABLE) {
                throw e;
            }
            log.debug("A gauge could not be sampled", e);
        }
    }

    /** NaN once the sample is stale, because its value would suggest that nothing is wrong. */
    public double getValue() {
        Sample sample = latest;
        return sample == null || System.nanoTime() - sample.takenNanos() > MAX_AGE.toNanos()
                ? Double.NaN
                : sample.value();
    }
}
