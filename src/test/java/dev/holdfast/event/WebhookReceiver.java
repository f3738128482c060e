package dev.holdfast.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.holdfast.support.PortAllocator;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A shop's endpoint on loopback, which records its requests. */
public final class WebhookReceiver implements AutoCloseable {
    public record Call(String path, HttpHeaders headers, String body) {
        public String header(String name) {
            return headers.firstValue(name).orElseThrow();
        }

        public String getSku() {
            return json().at("/data/sku").asString();
        }

        public JsonNode json() {
            return JsonMapper.shared().readTree(body);
        }
    }

    private final List<Call> calls = Collections.synchronizedList(new ArrayList<>());
    private static final ThreadLocal<Call> CURRENT_CALL = new ThreadLocal<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private volatile HttpHandler responseHandler;

    public WebhookReceiver() {
        this(HttpServer::create);
    }

    private WebhookReceiver(Callable<HttpServer> unbound) {
        respondWith(204);
        try {
            server = unbound.call();
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1_024);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        server.createContext("/", this::handleRequest);
        server.setExecutor(threads);
        server.start();
    }

    public static WebhookReceiver behind(SSLContext tls) {
        return new WebhookReceiver(() -> {
            HttpsServer server = HttpsServer.create();
            server.setHttpsConfigurator(new HttpsConfigurator(tls));
            return server;
        });
    }

    public String getUrl() {
        String scheme = server instanceof HttpsServer ? "https" : "http";
        return scheme + "://" + PortAllocator.LOOPBACK + ":"
                + server.getAddress().getPort() + "/hook";
    }

    public void respondWith(int status) {
        respondWith(exchange -> exchange.sendResponseHeaders(status, -1));
    }

    public void respondWith(HttpHandler handler) {
        responseHandler = handler;
    }

    public void respondWithStatusOf(ToIntFunction<Call> statusFunction) {
        respondWith(exchange -> exchange.sendResponseHeaders(statusFunction.applyAsInt(CURRENT_CALL.get()), -1));
    }

    /** Blocks every request until the latch is released. */
    public void respondAfterDelay(CountDownLatch latch) {
        respondWith(exchange -> {
            try {
                latch.await();
                exchange.sendResponseHeaders(204, -1);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    public List<Call> getCalls() {
        return List.copyOf(calls);
    }

    public List<Call> awaitCalls(int count) {
        return await().atMost(Duration.ofSeconds(30)).until(this::getCalls, all -> all.size() >= count);
    }

    /** The SKU of each call's event. */
    public List<String> getSkus() {
        return getCalls().stream().map(Call::getSku).toList();
    }

    /** The ids of the events of each order, product and location, in the order of {@code events}. */
    public static Map<String, List<String>> groupIdsByKey(List<JsonNode> events) {
        Map<String, List<String>> idsByKey = new HashMap<>();
        for (JsonNode event : events) {
            JsonNode data = event.required("data");
            String key = Stream.of("orderId", "productId", "code")
                    .filter(data::hasNonNull)
                    .map(field -> data.get(field).asString())
                    .findFirst()
                    .orElse("");
            idsByKey.computeIfAbsent(key, _ -> new ArrayList<>())
                    .add(event.required("id").asString());
        }
        return idsByKey;
    }

    private void handleRequest(HttpExchange exchange) throws IOException {
        try (exchange) {
            // Chosen first, so that a test that has seen a call cannot change its response.
            HttpHandler handler = responseHandler;
            CURRENT_CALL.set(new Call(
                    exchange.getRequestURI().getPath(),
                    HttpHeaders.of(exchange.getRequestHeaders(), (name, value) -> true),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            calls.add(CURRENT_CALL.get());
            handler.handle(exchange);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
