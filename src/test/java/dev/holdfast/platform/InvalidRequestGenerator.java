package dev.holdfast.platform;

import static dev.holdfast.support.ApiClient.toJson;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.util.StringUtils;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** Generates requests with one invalid element each, from a valid request and its operation in the OpenAPI document. */
final class InvalidRequestGenerator {

    /** The problem's code or detail must contain the pattern {@code cause}. */
    record Case(String description, RawHttpRequest call, int status, String cause) {}

    private static final String OVERSIZED_VALUE = "18446744073709551617";
    private static final List<String> BAD_ENCODINGS =
            List.of("%", "%zz", "%ff", "%ed%a0%80", "%00", "\0", "{", "\u00ff");

    private final JsonNode document;
    private final RawHttpRequest validRequest;
    private final List<Case> cases = new ArrayList<>();

    private InvalidRequestGenerator(JsonNode document, RawHttpRequest validRequest) {
        this.document = document;
        this.validRequest = validRequest;
    }

    static List<Case> of(JsonNode document, String template, JsonNode operation, RawHttpRequest validRequest) {
        var all = new InvalidRequestGenerator(document, validRequest);
        all.addEnvelopeCases(operation);
        for (JsonNode parameter : operation.path("parameters")) {
            String name = parameter.required("name").asString();
            switch (parameter.required("in").asString()) {
                case "path" -> all.addPathVariableCases(template, name);
                case "query" -> all.addQueryParameterCases(name, parameter);
                default ->
                    all.addHeaderCases(
                            name,
                            parameter.path("required").asBoolean(false)
                                    || operation.findValuesAsString("name").contains("dryRun"));
            }
        }
        if (operation.at("/requestBody/content").has("text/csv")) {
            all.addCsvBodyCases();
        } else if (operation.has("requestBody")) {
            all.addBodyCases(operation.at("/requestBody/required").asBoolean(false));
            all.addMediaTypeCases();
            all.addFieldCases("", operation.requiredAt("/requestBody/content/application~1json/schema"));
        }
        return all.cases;
    }

    private void addEnvelopeCases(JsonNode operation) {
        addCase(
                "path",
                List.of("/%zz", "/%ff", "/%00", "/{"),
                end -> validRequest.path(validRequest.path() + end),
                400,
                "URI|target");
        addCase(
                "header",
                List.of("a\0b", "x".repeat(9_000)),
                value -> validRequest.header("X-Note", value),
                400,
                "header");
        addCase(
                "Accept",
                List.of("text/html", "nonsense"),
                value -> validRequest.header("Accept", value),
                406,
                "ACCEPT");
        addCase(
                "length",
                List.of("-1", "many", OVERSIZED_VALUE),
                value -> validRequest.header("Content-Length", value),
                400,
                "length");
        if (operation.has("security")) {
            addCase(
                    "token",
                    List.of("Bearer", "Bearer \u00ff", "Basic Og=="),
                    value -> validRequest.header("Authorization", value),
                    401,
                    "token");
        }
    }

    private void addPathVariableCases(String template, String name) {
        int position = List.of(template.split("/", -1)).indexOf("{" + name + "}");
        Function<String, RawHttpRequest> call = value -> {
            String[] segments = validRequest.path().split("/", -1);
            segments[position] = value;
            return validRequest.path(String.join("/", segments));
        };
        if (name.equals("customerId")) {
            // Any other text is a customer, whose cart is empty.
            addCase(name, List.of("%20", "c".repeat(129)), call, 400, name);
            return;
        }
        List<String> invalidValues = List.of(
                "0",
                "-1",
                "1.5",
                "null",
                "%20",
                "%F0%9F%8E%81",
                OVERSIZED_VALUE,
                "" + Long.MAX_VALUE,
                new UUID(0, 0).toString());
        addCase(name, invalidValues, call, 404, "NOT_FOUND");
    }

    private void addQueryParameterCases(String name, JsonNode parameter) {
        List<String> values = switch (List.of("cursor", "limit", "column").contains(name)
                ? name
                : getSchemaType(parameter.get("schema"))) {
            case "cursor" -> List.of("forged", "1%27%20or%201", "%F0%9F%8E%81", OVERSIZED_VALUE);
            case "column" -> List.of("sku", ":sku", "nothing:sku", "%F0%9F%8E%81", OVERSIZED_VALUE);
            case "limit" -> List.of("0", "-1", "501", "1.5", "4294967297", OVERSIZED_VALUE);
            case "integer" -> List.of("1.5", "1e3", "true", OVERSIZED_VALUE);
            case "boolean", "enum", "uuid" -> List.of("2", "perhaps", "%F0%9F%8E%81");
            case "date-time" ->
                List.of("2030", "2030-01-31", "2030-02-30T00:00:00Z", "%2B9999999999-01-01T00:00:00Z", OVERSIZED_VALUE);
            case "string" -> List.of();
            default -> throw new AssertionError("Add bad values for " + parameter);
        };
        addCase(name, values, value -> validRequest.query(name, value), 400, name);
        addCase(name, BAD_ENCODINGS, value -> validRequest.query(name, value), 400, "query|target");
        if (parameter.path("required").asBoolean(false)) {
            cases.add(new Case("no " + name, validRequest.query(name, null), 400, name));
        }
    }

    private void addHeaderCases(String name, boolean isRequired) {
        Function<String, RawHttpRequest> call = value -> validRequest.header(name, value);
        if (isRequired) {
            cases.add(new Case("no " + name, call.apply(null), 400, name));
        }
        switch (name) {
            case "Idempotency-Key" -> addCase(name, List.of("", "\"\"", "k".repeat(256)), call, 400, name);
            case "If-Match" ->
                addCase(name, List.of("\"", "W/", "\u00ff", "\"" + OVERSIZED_VALUE + "\""), call, 412, "STALE_EDIT");
            // RFC 7240 has a server ignore a preference that it does not know.
            case "Prefer" -> {}
            default -> throw new AssertionError("Add bad values for the header " + name);
        }
    }

    private void addBodyCases(boolean required) {
        List<String> malformed = List.of(
                "{",
                "[]",
                "7",
                "\0",
                "\u00ff\u00fe\u00fd",
                "\0\0\0{\u00ff\u00ff\u00ff\u00ff",
                "\0\0{\0",
                validRequest.body() + "{}",
                "[".repeat(50_000));
        addCase("body", malformed, validRequest::body, 400, "body");
        addCase("body", required ? List.of("", "null") : List.of(), validRequest::body, 400, "body");
        List<String> unknown = List.of("1", "'\\ud800'", "[".repeat(5_000) + "]".repeat(5_000), "9".repeat(5_000));
        addCase("unknown field", unknown, value -> withField("", "colour", value), 400, "colour|nested");
        addCase(
                "chunks",
                List.of("zz\r\n", "1\r\n{}}\r\n", "f".repeat(20) + "\r\n"),
                validRequest::chunks,
                400,
                "chunk|end of line");

        String oversized = " ".repeat(RequestLimits.MAX_JSON_BYTES) + validRequest.body();
        String chunked = "%x\r\n%s\r\n0\r\n\r\n".formatted(oversized.length(), oversized);
        cases.add(new Case("oversized", validRequest.body(oversized), 413, "1 MiB"));
        cases.add(new Case("oversized chunk", validRequest.chunks(chunked), 413, "1 MiB"));
    }

    private void addCsvBodyCases() {
        List<String> unreadable = List.of(
                "",
                "{}",
                "\0",
                "\u00ff\u00fe\u00fd",
                validRequest.body() + "\"",
                validRequest.body() + "a\0b,1",
                validRequest.body() + "a,1,2,3",
                validRequest.body() + "a,\"" + "x".repeat(2 << 20));
        addCase("body", unreadable, validRequest::body, 422, "INVALID_FILE .*Row");
        addCase(
                "chunks",
                List.of("zz\r\n", "1\r\n{}}\r\n", "f".repeat(20) + "\r\n"),
                validRequest::chunks,
                400,
                "chunk|end of line");
        addCase(
                "length",
                List.of("" + (RequestLimits.MAX_CSV_BYTES + 1)),
                value -> validRequest.header("Content-Length", value),
                413,
                "200 MiB");
        List<String> wrong = Arrays.asList(
                null,
                "nonsense",
                "*/*",
                "text/*",
                "text/plain",
                "application/json",
                "application/x-www-form-urlencoded",
                "multipart/form-data",
                "text/csv;charset=nonsense");
        addCase("Content-Type", wrong, value -> validRequest.header("Content-Type", value), 415, "Content-Type");
    }

    private void addMediaTypeCases() {
        List<String> wrong = Arrays.asList(
                null,
                "nonsense",
                "*/*",
                "application/*",
                "text/plain",
                "application/xml",
                "application/yaml",
                "application/x-www-form-urlencoded",
                "multipart/form-data",
                "application/json;charset=nonsense",
                "application/json;charset=UTF-16",
                "application/json;charset=windows-1252");
        addCase("Content-Type", wrong, value -> validRequest.header("Content-Type", value), 415, "Content-Type");
    }

    private void addFieldCases(String pointer, JsonNode schema) {
        for (JsonNode required : resolveReference(schema).path("required")) {
            ObjectNode body = (ObjectNode) JsonMapper.shared().readTree(validRequest.body());
            body.withObject(JsonPointer.compile(pointer)).remove(required.asString());
            cases.add(new Case("no " + required, validRequest.body(body.toString()), 400, required.asString()));
        }
        resolveReference(schema).path("properties").forEachEntry((name, field) -> {
            List<String> values = switch (getSchemaType(field)) {
                case "integer" -> List.of("1.5", "1e400", "'1'", "true", "[1]", "{}", OVERSIZED_VALUE);
                case "boolean" -> List.of("1", "'true'", "''", "[true]", "{}");
                case "object" -> List.of("7", "''", "[]", "{'a': 1}", "{'a': null}", "{'\\u0000': 'a'}");
                case "array" -> List.of("7", "''", "{}", "[null]", "[7]", "[[]]");
                case "string", "enum", "uuid", "date-time" ->
                    List.of("0", "true", "['a']", "{}", "'a\\u0000b'", "'\\ud800'", "'" + "x".repeat(70_000) + "'");
                default -> throw new AssertionError("Add bad values for " + name + ": " + field);
            };
            addCase(name, values, value -> withField(pointer, name, value), 400, name);
            addCase(name, List.of("null, '" + name + "': null"), value -> withField(pointer, name, value), 400, name);
            addLimitCases(pointer, name, field);
            if (getSchemaType(field).equals("integer")) {
                // As an id, such a number is well formed but unknown.
                List<String> boundaryValues = List.of("" + Long.MAX_VALUE, "" + Long.MIN_VALUE);
                addCase(name, boundaryValues, value -> withField(pointer, name, value), 0, name + "|UNKNOWN_");
            } else if (getSchemaType(field).equals("array")) {
                addFieldCases(pointer + "/" + name + "/0", field.required("items"));
            } else if (getSchemaType(field).equals("object")) {
                addFieldCases(pointer + "/" + name, field);
            }
        });
    }

    /** The rejection of a value just past a documented limit must state that same limit. */
    private void addLimitCases(String pointer, String name, JsonNode field) {
        field.forEachEntry((keyword, limit) -> {
            String value = switch (keyword) {
                case "minimum" -> "" + (limit.asLong() - 1);
                case "maximum" -> "" + (limit.asLong() + 1);
                case "maxLength" -> "'" + "x".repeat(limit.asInt() + 1) + "'";
                case "maxItems" ->
                    Collections.nCopies(limit.asInt() + 1, "null").toString();
                case "maxProperties" ->
                    IntStream.rangeClosed(0, limit.asInt())
                            .mapToObj(i -> "'k" + i + "': 'v'")
                            .collect(Collectors.joining(",", "{", "}"));
                default -> null;
            };
            if (value != null) {
                cases.add(new Case(
                        name + " past " + keyword,
                        withField(pointer, name, value),
                        400,
                        name + " (must.* " + limit + "\\b|cannot be changed|.*not both)"));
            }
        });
    }

    private RawHttpRequest withField(String pointer, String name, String value) {
        JsonNode body = JsonMapper.shared().readTree(validRequest.body());
        body.withObject(JsonPointer.compile(pointer)).putRawValue(name, new RawValue(toJson(value)));
        return validRequest.body(JsonMapper.shared().writeValueAsString(body));
    }

    private JsonNode resolveReference(JsonNode schema) {
        if (schema.has("oneOf")) {
            return resolveReference(schema.get("oneOf").get(0));
        }
        return schema.has("$ref")
                ? document.requiredAt(schema.get("$ref").asString().substring(1))
                : schema;
    }

    private String getSchemaType(JsonNode reference) {
        JsonNode schema = resolveReference(reference);
        JsonNode types = schema.path("type");
        String type = (types.isArray() ? types.get(0) : types).asString("");
        if (schema.has("enum")) {
            return "enum";
        }
        return type.equals("string") ? schema.path("format").asString(type) : type;
    }

    /** A status of 0 stands for any 4xx. */
    private void addCase(
            String description, List<String> values, Function<String, RawHttpRequest> call, int status, String cause) {
        values.forEach(value -> cases.add(new Case(
                description + " = " + StringUtils.truncate("" + value, 40), call.apply(value), status, cause)));
    }
}
