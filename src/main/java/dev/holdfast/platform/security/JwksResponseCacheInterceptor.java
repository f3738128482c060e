package dev.holdfast.platform.security;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.springframework.http.HttpRequest;
import org.springframework.http.client.ClientHttpRequestExecution;
import org.springframework.http.client.ClientHttpRequestInterceptor;
import org.springframework.http.client.ClientHttpResponse;

/**
 * Caches the identity provider's last response, or failure, for 2 seconds. Otherwise each token with an unknown key id
 * would cause a call, and in an outage each shopper would wait out the timeout in turn.
 */
final class JwksResponseCacheInterceptor implements ClientHttpRequestInterceptor {
    private final Cache<URI, CompletableFuture<ClientHttpResponse>> responses =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(2)).build();

    @Override
    public ClientHttpResponse intercept(HttpRequest request, byte[] body, ClientHttpRequestExecution provider)
            throws IOException {
        try {
            return responses
                    .get(request.getURI(), uri -> fetchResponse(provider, request, body))
                    .join();
        } catch (CompletionException e) {
            throw new IOException(e.getCause());
        }
    }

    private static CompletableFuture<ClientHttpResponse> fetchResponse(
            ClientHttpRequestExecution provider, HttpRequest request, byte[] body) {
        try {
            ClientHttpResponse response = provider.execute(request, body);
            // Fills the buffer, from which any number of threads can read.
            response.getBody().close();
            return CompletableFuture.completedFuture(response);
        } catch (IOException e) {
            return CompletableFuture.failedFuture(e);
        }
    }
}
