package dev.holdfast.support;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.Dialects;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Validates the status, media type, headers and body of a response against an OpenAPI document. It is stricter than the
 * document, which lets a later release add fields: here an undocumented field is a violation.
 */
public final class OpenApiResponseValidator {
    private record Route(Pattern pattern, JsonNode pathItem) {}

    private static final List<String> CONTRACT_HEADERS =
            List.of("ETag", "Retry-After", "WWW-Authenticate", "Content-Disposition", "Location");
    private static final JsonNode UNKNOWN_OPERATION_RESPONSES =
            JsonMapper.shared().readTree("""
            {"default": {"content": {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}}}}
            """);

    private final JsonNode components;
    private final List<Route> routes;
    private final Map<JsonNode, Schema> compiledSchemas = new ConcurrentHashMap<>();
    private final SchemaRegistry registry = SchemaRegistry.withDefaultDialect(
            Dialects.getOpenApi31(),
            builder -> builder.schemaRegistryConfig(
                    SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));

    public OpenApiResponseValidator(JsonNode document) {
        components = document.required("components").deepCopy();
        for (JsonNode schema : components.required("schemas")) {
            if (schema.has("properties")) {
                ((ObjectNode) schema).put("additionalProperties", false);
            }
        }
        // A literal segment takes precedence over a variable, and '{' sorts after every letter.
        routes = document.required("paths")
                .propertyStream()
                .sorted(Map.Entry.comparingByKey())
                .map(path -> new Route(Pattern.compile(path.getKey().replaceAll("\\{\\w+}", "[^/]+")), path.getValue()))
                .toList();
    }

    /** {@code rawPath} starts with {@code /api}, and has no query. */
    public void assertValid(String method, String rawPath, ApiResponse response) {
        List<String> violations = findViolations(findResponses(method, rawPath), response);
        if (!violations.isEmpty()) {
            throw new AssertionError("The response violates the OpenAPI document: "
                    + violations.stream().limit(10).toList() + " in " + response);
        }
    }

    private JsonNode findResponses(String method, String rawPath) {
        String key = method.toLowerCase(Locale.ROOT);
        for (Route route : routes) {
            if (route.pathItem().has(key) && route.pattern().matcher(rawPath).matches()) {
                return route.pathItem().get(key).required("responses");
            }
        }
        return UNKNOWN_OPERATION_RESPONSES;
    }

    private List<String> findViolations(JsonNode responses, ApiResponse response) {
        int status = response.status();
        JsonNode expected = responses.get(
                responses.has("" + status) ? "" + status : status < 400 ? status / 100 + "XX" : "default");
        if (expected == null) {
            return List.of("the status is undocumented");
        }
        var violations = new ArrayList<String>();
        expected.path("headers").forEachEntry((name, header) -> {
            if (header.path("required").asBoolean(false) && response.getHeader(name) == null) {
                violations.add("the header " + name + " is missing");
            }
        });
        for (String name : CONTRACT_HEADERS) {
            String value = response.getHeader(name);
            // Spring adds an inline Content-Disposition to any response whose path ends in a file extension.
            if (value != null
                    && !value.contains("inline;")
                    && !expected.path("headers").has(name)
                    && !responses.equals(UNKNOWN_OPERATION_RESPONSES)) {
                violations.add("the header " + name + " is undocumented");
            }
        }
        if (expected.has("content") || !response.body().isEmpty()) {
            String mediaType = String.valueOf(response.getHeader("Content-Type"))
                    .split(";", 2)[0]
                    .strip();
            JsonNode content = expected.path("content").get(mediaType);
            if (content == null) {
                violations.add("the media type " + mediaType + " is undocumented");
            } else if (mediaType.endsWith("json")) {
                compiledSchemas
                        .computeIfAbsent(content.required("schema"), this::compileSchema)
                        .validate(response.parseJson())
                        .forEach(error -> violations.add(error.toString()));
            }
        }
        return List.copyOf(violations);
    }

    private Schema compileSchema(JsonNode schema) {
        ObjectNode root = (ObjectNode) schema.deepCopy();
        return registry.getSchema(root.set("components", components));
    }
}
