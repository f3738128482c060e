package dev.holdfast.demo;

import java.io.IOException;
import java.io.Reader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The API of an instance on this machine, called with its admin key. */
final class LocalApiClient {
    private static final int MAX_ATTEMPTS = 30;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String baseUrl;
    private final String adminKey;

    LocalApiClient(int port, Path dataDirectory) {
        baseUrl = "http://127.0.0.1:" + port;
        String keys = System.getenv("HOLDFAST_ADMIN_KEYS");
        adminKey = (keys != null ? keys : readGeneratedKey(dataDirectory.resolve("keys.properties")))
                .split(",", -1)[0].strip();
    }

    /** Returns a success or an {@code OUT_OF_STOCK} problem. Throws on any other response. */
    JsonNode sendRequest(String method, String path, String idempotencyKey, Map<String, ?> body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(baseUrl + "/api/v1" + path))
                .header("Authorization", "Bearer " + adminKey)
                .header("Content-Type", "application/json")
                .header("Idempotency-Key", idempotencyKey)
                .timeout(Duration.ofMinutes(1))
                .method(
                        method,
                        body.isEmpty()
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(
                                        JsonMapper.shared().writeValueAsString(body)))
                .build();
        HttpResponse<String> response = sendWithRetry(request);
        if (response.statusCode() >= 300 && !response.body().contains("\"OUT_OF_STOCK\"")) {
            throw new IllegalStateException(
                    "%s %s got %d: %s".formatted(method, path, response.statusCode(), response.body()));
        }
        return JsonMapper.shared().readTree(response.body());
    }

    private HttpResponse<String> sendWithRetry(HttpRequest request) {
        try {
            for (int attempt = 1; ; attempt++) {
                HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
                if (response.statusCode() != 503 || attempt == MAX_ATTEMPTS) {
                    return response;
                }
                Thread.sleep(1_000
                        * response.headers().firstValueAsLong("Retry-After").orElse(1));
            }
        } catch (IOException e) {
            throw new IllegalStateException(
                    "Holdfast does not answer at " + baseUrl + ". Start it, or give its --port.", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The sale was stopped.", e);
        }
    }

    private static String readGeneratedKey(Path file) {
        try (Reader reader = Files.newBufferedReader(file)) {
            Properties keys = new Properties();
            keys.load(reader);
            return keys.getProperty("holdfast.admin-keys", "");
        } catch (IOException e) {
            throw new IllegalStateException(
                    "Cannot read " + file + ". Set HOLDFAST_ADMIN_KEYS, or give the instance's --data-dir.", e);
        }
    }
}
