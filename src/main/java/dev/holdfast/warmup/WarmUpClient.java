package dev.holdfast.warmup;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.catalog.ProductSaleData;
import dev.holdfast.order.batch.OrderBatchProcessor;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.ApiKeyRegistry;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/**
 * Orders from this instance over its own HTTP port, since most of an order's code is in the server and its filters. It
 * also reads and reconnects, because the JIT discards compiled code when a branch that it has never seen is taken.
 */
@Component
class WarmUpClient {
    private static final Logger log = LoggerFactory.getLogger(WarmUpClient.class);
    private static final int CLIENT_COUNT = 128;
    /** Every fourth order has the maximum quantity, so that the rejections after a sell-out are warm too. */
    private static final int REJECTION_INTERVAL = 4;

    private static final Duration ROUND_DURATION = Duration.ofMillis(400);

    /** In one round. Above it the warm-up pauses: real traffic comes first, and warms the same code. */
    private static final int MAX_REAL_COMMANDS = 20;

    private final OrderBatchProcessor realOrders;
    private final ApiKeyRegistry keys;
    private final ServerProperties server;
    private final Environment environment;
    private final Clock clock;

    private volatile boolean isStopping;

    WarmUpClient(
            OrderBatchProcessor realOrders,
            ApiKeyRegistry keys,
            ServerProperties server,
            Environment environment,
            Clock clock) {
        this.realOrders = realOrders;
        this.keys = keys;
        this.server = server;
        this.environment = environment;
        this.clock = clock;
    }

    /** Returns how many were sent. It stops at {@code maxCount}, at {@code deadline} or at the first failure. */
    long sendOrders(ProductSaleData product, long maxCount, Instant deadline) throws InterruptedException {
        var run = new WarmUpRun(getApiUrl(), product, maxCount);
        long seenCommandCount = realOrders.getCommandCount();
        while (!run.isFinished() && clock.instant().isBefore(deadline) && !isStopping) {
            long realCommandCount = realOrders.getCommandCount() - seenCommandCount;
            seenCommandCount += realCommandCount;
            if (realCommandCount > MAX_REAL_COMMANDS) {
                Thread.sleep(ROUND_DURATION);
            } else {
                run.sendRound();
            }
        }
        return run.orderCount.get();
    }

    @EventListener(ContextClosedEvent.class)
    void stop() {
        isStopping = true;
    }

    private String getApiUrl() {
        InetAddress address = server.getAddress() == null || server.getAddress().isAnyLocalAddress()
                ? InetAddress.getLoopbackAddress()
                : server.getAddress();
        return "http://%s:%s%s/api/v1"
                .formatted(
                        address instanceof Inet6Address
                                ? "[" + address.getHostAddress() + "]"
                                : address.getHostAddress(),
                        environment.getRequiredProperty("local.server.port"),
                        requireNonNullElse(server.getServlet().getContextPath(), ""));
    }

    private final class WarmUpRun {
        private final String apiUrl;
        private final long productId;
        private final long maxQuantity;
        private final long maxOrderCount;
        private final AtomicLong orderCount = new AtomicLong();
        private final AtomicBoolean hasFailed = new AtomicBoolean();

        WarmUpRun(String apiUrl, ProductSaleData product, long maxOrderCount) {
            this.apiUrl = apiUrl;
            this.productId = product.productId();
            this.maxQuantity = Math.min(
                    RequestLimits.MAX_UNITS_PER_LINE, RequestLimits.MAX_ORDER_TOTAL / Math.max(product.price(), 1));
            this.maxOrderCount = maxOrderCount;
        }

        boolean isFinished() {
            return orderCount.get() >= maxOrderCount || hasFailed.get();
        }

        void sendRound() {
            long endNanos = System.nanoTime() + ROUND_DURATION.toNanos();
            try (HttpClient http = HttpClient.newBuilder()
                            .version(HttpClient.Version.HTTP_1_1)
                            .proxy(HttpClient.Builder.NO_PROXY)
                            .executor(Runnable::run)
                            .build();
                    ExecutorService clients = Executors.newVirtualThreadPerTaskExecutor()) {
                for (String path :
                        List.of("/products/" + productId, "/products?limit=5", "/orders?customerId=warm-up&limit=5")) {
                    sendRequest(http, createRequest(path).header(HttpHeaders.ACCEPT, MediaType.APPLICATION_JSON_VALUE));
                }
                for (int index = 0; index < CLIENT_COUNT; index++) {
                    clients.execute(() -> {
                        while (System.nanoTime() - endNanos < 0 && !isFinished()) {
                            boolean isOversized = orderCount.incrementAndGet() % REJECTION_INTERVAL == 0;
                            sendRequest(http, createOrder(isOversized ? maxQuantity : 1));
                        }
                    });
                }
            }
        }

        private HttpRequest.Builder createOrder(long quantity) {
            return createRequest("/orders")
                    .header(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE)
                    .header(IdempotencyKey.HEADER, "warm-up")
                    .POST(HttpRequest.BodyPublishers.ofString("{\"customerId\":\"" + UUID.randomUUID()
                            + "\",\"items\":[{\"productId\":" + productId + ",\"quantity\":" + quantity + "}]}"));
        }

        private HttpRequest.Builder createRequest(String path) {
            return HttpRequest.newBuilder(URI.create(apiUrl + path))
                    .header(HttpHeaders.AUTHORIZATION, "Bearer " + keys.getWarmUpSecret())
                    .header(ApiKeyRegistry.WARM_UP_HEADER, keys.getWarmUpSecret());
        }

        /** A 409 is no failure, since some orders are meant to be rejected. */
        private void sendRequest(HttpClient http, HttpRequest.Builder request) {
            try {
                int status = http.send(request.build(), HttpResponse.BodyHandlers.discarding())
                        .statusCode();
                if (status >= 400 && status != 409) {
                    stopRun("status " + status);
                }
            } catch (IOException | InterruptedException e) {
                stopRun(e.toString());
            }
        }

        private void stopRun(String cause) {
            if (!hasFailed.getAndSet(true) && !isStopping) {
                log.warn("The warm-up stops early, because a request to {} failed: {}", apiUrl, cause);
            }
        }
    }
}
