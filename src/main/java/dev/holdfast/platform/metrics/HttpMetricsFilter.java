package dev.holdfast.platform.metrics;

import dev.holdfast.platform.security.ApiKeyRegistry;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.http.Outcome;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerMapping;

/**
 * Records Spring's {@code http.server.requests} timer without an observation, so that a request costs one map lookup and
 * one sample. No tag takes its value from the client.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
@ConditionalOnBooleanProperty(name = "management.metrics.enable.http.server.requests", matchIfMissing = true)
@ConditionalOnBooleanProperty(name = "management.observations.enable.http.server.requests", havingValue = false)
class HttpMetricsFilter extends HttpFilter {
    private static final String UNKNOWN = "UNKNOWN";
    private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");

    private record TimerKey(String method, String uri, int status) {}

    private final Map<TimerKey, Timer> timers = new ConcurrentHashMap<>();
    private final MeterRegistry meters;

    private final ApiKeyRegistry keys;

    HttpMetricsFilter(MeterRegistry meters, ApiKeyRegistry keys) {
        this.meters = meters;
        this.keys = keys;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        long startNanos = System.nanoTime();
        int status = HttpServletResponse.SC_INTERNAL_SERVER_ERROR;
        try {
            chain.doFilter(request, response);
            status = response.getStatus();
        } finally {
            getTimer(request, status).record(System.nanoTime() - startNanos, TimeUnit.NANOSECONDS);
        }
    }

    private Timer getTimer(HttpServletRequest request, int status) {
        var key = new TimerKey(
                METHODS.contains(request.getMethod()) ? request.getMethod() : UNKNOWN, getUri(request), status);
        Timer timer = timers.get(key);
        return timer != null ? timer : timers.computeIfAbsent(key, this::registerTimer);
    }

    /** A warm-up has a series of its own, so that it does not look like a sale. */
    private String getUri(HttpServletRequest request) {
        if (keys.isWarmUpSecret(request.getHeader(ApiKeyRegistry.WARM_UP_HEADER))) {
            return "WARM_UP";
        }
        return request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE) instanceof String pattern
                ? pattern
                : UNKNOWN;
    }

    private Timer registerTimer(TimerKey key) {
        return Timer.builder("http.server.requests")
                .tag("method", key.method())
                .tag("uri", key.uri())
                .tag("status", String.valueOf(key.status()))
                .tag("outcome", Outcome.forStatus(key.status()).name())
                .register(meters);
    }
}
