package dev.holdfast.reconciliation;

import dev.holdfast.platform.HoldfastProperties;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/**
 * Logs and counts every drift, and raises an alert for a large one. The alert outlives the repair, since someone still
 * has to find the cause. It never takes the instance out of service.
 */
@Component("reconciliationHealthIndicator")
class ReconciliationHealthIndicator implements HealthIndicator {
    private static final Logger log = LoggerFactory.getLogger(ReconciliationHealthIndicator.class);

    private final long alertThreshold;
    private final Counter drifts;
    private volatile @Nullable Instant lastRun;
    private volatile @Nullable StockDrift alert;

    ReconciliationHealthIndicator(HoldfastProperties settings, MeterRegistry meters) {
        this.alertThreshold = settings.driftAlertAbove();
        this.drifts = meters.counter("holdfast.drifts");
        Gauge.builder("holdfast.drift.alert", () -> alert == null ? 0 : 1).register(meters);
    }

    void recordRun(Instant time) {
        lastRun = time;
    }

    void recordDrifts(List<StockDrift> found) {
        for (StockDrift drift : found) {
            drifts.increment();
            if (drift.getMagnitude() > alertThreshold) {
                alert = drift;
                log.error("Stock has drifted by more than {} units: {}", alertThreshold, drift);
            } else {
                log.warn("Stock has drifted: {}", drift);
            }
        }
    }

    void clearAlert() {
        alert = null;
    }

    @Override
    public Health health() {
        StockDrift currentAlert = alert;
        Health.Builder health = Health.up()
                .withDetail("lastRun", Objects.toString(lastRun, "never"))
                .withDetail("alert", currentAlert != null);
        return (currentAlert == null ? health : health.withDetail("drift", currentAlert)).build();
    }
}
