package dev.holdfast.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * An immutable HTTP caller. A body is sent as it is if it is a string or a {@link BodyPublisher}, and otherwise as
 * JSON. Every POST has a fresh idempotency key unless {@link #withIdempotencyKey} or {@link #withoutIdempotencyKey}
 * says otherwise. Every response of the API is validated against the OpenAPI document.
 */
public final class ApiClient {
    private static final String KEY = "Idempotency-Key";
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    /** Shared by all instances of the service, which run the same build, because generating the document takes seconds. */
    private static OpenApiResponseValidator sharedValidator;

    private final URI base;
    private final Map<String, String> headers;
    private final boolean validatesResponses;

    private ApiClient(URI base, Map<String, String> headers, boolean validatesResponses) {
        this.validatesResponses = validatesResponses;
        this.base = base;
        this.headers = headers;
    }

    public static ApiClient forPort(int port) {
        return new ApiClient(URI.create("http://" + PortAllocator.LOOPBACK + ":" + port + "/api/v1"), Map.of(), true);
    }

    /** JSON written with single quotes, for bodies that a map cannot express. */
    public static String toJson(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    /** For paths outside {@code /api/v1}. */
    public ApiClient withRootPath() {
        return new ApiClient(URI.create("http://" + base.getAuthority()), headers, validatesResponses);
    }

    /** For a service of another release, which this build's document does not describe. */
    public ApiClient withoutResponseValidation() {
        return new ApiClient(base, headers, false);
    }

    public OpenApiResponseValidator getResponseValidator() {
        synchronized (ApiClient.class) {
            if (sharedValidator == null) {
                sharedValidator = new OpenApiResponseValidator(forPort(base.getPort())
                        .withRootPath()
                        .get("/v3/api-docs")
                        .expectStatus(200));
            }
            return sharedValidator;
        }
    }

    public ApiClient withToken(String token) {
        return withHeader("Authorization", "Bearer " + token);
    }

    public ApiClient withIdempotencyKey(String idempotencyKey) {
        return withHeader(KEY, idempotencyKey);
    }

    public ApiClient withoutIdempotencyKey() {
        return withHeader(KEY, null);
    }

    /** A null value leaves out a header that would be sent by default. */
    public ApiClient withHeader(String name, String value) {
        var more = new HashMap<>(headers);
        more.put(name, value);
        return new ApiClient(base, more, validatesResponses);
    }

    /** Each {@code {}} in the path takes the next value, URL-encoded. */
    public ApiResponse get(String path, Object... values) {
        return send("GET", expandPath(path, values), null);
    }

    public ApiResponse post(String path) {
        return send("POST", path, null);
    }

    public ApiResponse post(String path, Object body) {
        return send("POST", path, body);
    }

    public ApiResponse put(String path, Object body) {
        return send("PUT", path, body);
    }

    public ApiResponse patch(String path, Object body) {
        return send("PATCH", path, body);
    }

    public ApiResponse delete(String path) {
        return send("DELETE", path, null);
    }

    /** The items of every page of a list. */
    public List<JsonNode> listAll(String path, Object... values) {
        String first = expandPath(path, values);
        var items = new ArrayList<JsonNode>();
        JsonNode page = get(first).expectStatus(200);
        page.required("items").forEach(items::add);
        while (!page.required("nextCursor").isNull()) {
            String next = first + (first.contains("?") ? "&" : "?") + "cursor={}";
            page = get(next, page.get("nextCursor").asString()).expectStatus(200);
            page.required("items").forEach(items::add);
        }
        return items;
    }

    public ApiResponse send(String method, String path, Object body) {
        var all = new HashMap<String, String>();
        if (body != null) {
            all.put("Content-Type", "application/json");
        }
        if (method.equals("POST")) {
            all.put(KEY, UUID.randomUUID().toString());
        }
        all.putAll(headers);
        all.values().removeIf(value -> value == null);

        var request = HttpRequest.newBuilder(URI.create(base + path))
                .timeout(Duration.ofMinutes(1))
                .method(method, createBodyPublisher(body));
        all.forEach(request::header);
        try {
            var response = CLIENT.send(request.build(), BodyHandlers.ofString(UTF_8));
            var result =
                    new ApiResponse(method + " " + path, response.statusCode(), response.headers(), response.body());
            String rawPath = response.uri().getRawPath();
            // Spring and the CORS filter respond to HEAD and OPTIONS, which are not operations of the document.
            if (validatesResponses
                    && rawPath.startsWith("/api/")
                    && !method.equals("HEAD")
                    && !method.equals("OPTIONS")) {
                getResponseValidator().assertValid(method, rawPath, result);
            }
            return result;
        } catch (IOException e) {
            throw new UncheckedIOException(method + " " + path, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static BodyPublisher createBodyPublisher(Object body) {
        if (body == null) {
            return BodyPublishers.noBody();
        }
        if (body instanceof BodyPublisher publisher) {
            return publisher;
        }
        return BodyPublishers.ofString(
                body instanceof String text ? text : JsonMapper.shared().writeValueAsString(body));
    }

    private static String expandPath(String path, Object... values) {
        return Arrays.stream(values)
                .map(value -> URLEncoder.encode(value.toString(), UTF_8).replace("+", "%20"))
                .reduce(path, (expanded, value) -> expanded.replaceFirst("\\{}", value));
    }
}
