package dev.holdfast.event.webhook;

import dev.holdfast.event.delivery.DeliveryException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Calls untrusted servers, within limits on address, time and memory. */
@Component
class WebhookClient implements AutoCloseable {
    private final WebhookAddressValidator addressValidator;
    private final Duration timeout;
    private final int maxConnectionCount;
    private @Nullable CloseableHttpClient http;

    WebhookClient(WebhookAddressValidator addressValidator, WebhookProperties settings) {
        this.addressValidator = addressValidator;
        this.timeout = settings.timeout();
        this.maxConnectionCount = WebhookService.MAX_WEBHOOK_COUNT * settings.concurrency();
    }

    /** The response's body is discarded as it arrives. */
    WebhookResponse post(String url, Map<String, String> headers, byte[] body) throws DeliveryException {
        CloseableHttpClient client = getHttpClient();
        HttpPost request = new HttpPost(url);
        headers.forEach(request::setHeader);
        request.setEntity(new ByteArrayEntity(body, ContentType.APPLICATION_JSON));
        // A socket's timeout starts again with every byte, so it cannot end a slow response.
        CompletableFuture<Boolean> timedOut =
                new CompletableFuture<Boolean>().completeOnTimeout(true, timeout.toMillis(), TimeUnit.MILLISECONDS);
        CompletableFuture<Boolean> cancelled = timedOut.thenApply(isTimedOut -> isTimedOut && request.cancel());
        try {
            return client.execute(request, response -> {
                Header retryAfter = response.getFirstHeader(HttpHeaders.RETRY_AFTER);
                return new WebhookResponse(response.getCode(), retryAfter == null ? null : retryAfter.getValue());
            });
        } catch (IOException | RuntimeException e) {
            throw new DeliveryException(
                    request.isCancelled() || cancelled.isDone() || e instanceof InterruptedIOException
                            ? "No complete response within " + timeout.toMillis() + " ms"
                            : e.getClass().getSimpleName() + ": " + e.getMessage());
        } finally {
            timedOut.complete(false);
        }
    }

    /** Built on first use, since setting up TLS would slow every start. */
    private synchronized CloseableHttpClient getHttpClient() {
        if (http == null) {
            var connections = PoolingHttpClientConnectionManagerBuilder.create()
                    .setDnsResolver(addressValidator)
                    .setMaxConnTotal(maxConnectionCount)
                    .setMaxConnPerRoute(maxConnectionCount)
                    .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                            .http1Config(Http1Config.custom()
                                    .setMaxLineLength(16_384)
                                    .setMaxHeaderCount(100)
                                    .build())
                            .build())
                    .setDefaultConnectionConfig(ConnectionConfig.custom()
                            .setConnectTimeout(Timeout.of(timeout))
                            .setSocketTimeout(Timeout.of(timeout))
                            .setValidateAfterInactivity(TimeValue.ofMilliseconds(100))
                            .setTimeToLive(TimeValue.ofMinutes(1))
                            .build())
                    .build();
            http = HttpClients.custom()
                    .setConnectionManager(connections)
                    // Never a proxy, which would resolve the name itself.
                    .setRoutePlanner(new DefaultRoutePlanner(null))
                    .setUserAgent("Holdfast")
                    .disableRedirectHandling()
                    .disableAutomaticRetries()
                    .disableCookieManagement()
                    .disableContentCompression()
                    .evictExpiredConnections()
                    .build();
        }
        return http;
    }

    @Override
    public synchronized void close() {
        if (http != null) {
            http.close(CloseMode.IMMEDIATE);
        }
    }
}
