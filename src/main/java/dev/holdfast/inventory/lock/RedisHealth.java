package dev.holdfast.inventory.lock;

import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** Publishes the state of Redis, and logs each change. The status is always UP, because orders do not need Redis. */
@Component("redisHealthIndicator")
public class RedisHealth implements HealthIndicator {
    private static final Logger log = LoggerFactory.getLogger(RedisHealth.class);

    private volatile Map<String, String> details = Map.of("state", "disabled");

    synchronized void reportConnecting() {
        details = Map.of("state", "connecting");
    }

    synchronized void reportUsable(String mode) {
        if (!hasState("usable")) {
            log.info("Using the lock in Redis, in {} mode", mode);
        }
        details = Map.of("state", "usable", "mode", mode);
    }

    synchronized void reportUnusable(String cause) {
        if (!hasState("unusable")) {
            log.warn("Redis is unusable; orders continue with row locks. Cause: {}", cause);
        }
        details = Map.of("state", "unusable", "cause", cause);
    }

    private boolean hasState(String state) {
        return state.equals(details.get("state"));
    }

    @Override
    public Health health() {
        return Health.up().withDetails(details).build();
    }
}
