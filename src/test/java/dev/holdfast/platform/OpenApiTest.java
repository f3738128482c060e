package dev.holdfast.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.event.EventType;
import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.OpenApiResponseValidator;
import java.net.http.HttpHeaders;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class OpenApiTest extends AbstractIntegrationTest {
    private JsonNode document;

    @BeforeEach
    void readTheDocumentWithoutAKey() {
        document = anonymous.withRootPath().get("/v3/api-docs").expectStatus(200);
    }

    @Test
    void everySchemaReferenceResolves() {
        var document = anonymous.withRootPath().get("/v3/api-docs").expectStatus(200);

        assertThat(document.findValuesAsString("$ref"))
                .isNotEmpty()
                .allSatisfy(reference -> assertThat(
                                document.at(reference.substring(1)).isObject())
                        .as(reference)
                        .isTrue());
    }

    @Test
    void everyCallIsDescribed() {
        assertThat(document.get("paths").propertyNames())
                .map(path -> path.replace("/api/v1", "").replaceAll("\\{\\w+}", "*"))
                .contains(
                        "/products",
                        "/products/*",
                        "/categories",
                        "/orders",
                        "/orders/*",
                        "/orders/*/cancel",
                        "/orders/*/hold",
                        "/orders/*/payments",
                        "/admin/products",
                        "/admin/products/*",
                        "/admin/products/*/relist",
                        "/admin/categories",
                        "/admin/categories/*",
                        "/admin/orders",
                        "/admin/orders/*/ship",
                        "/admin/refunds",
                        "/admin/refunds/*/done",
                        "/admin/stock",
                        "/admin/stock/*",
                        "/admin/stock/receipts",
                        "/admin/stock/adjustments",
                        "/admin/ledger");
    }

    @Test
    void orderPlacementIsSpecifiedForGeneratedClients() {
        JsonNode placeOrderOperation = document.at("/paths/~1api~1v1~1orders/post");

        assertThat(placeOrderOperation
                        .path("parameters")
                        .valueStream()
                        .map(parameter -> parameter.path("name").asString()))
                .containsExactly("Idempotency-Key", "Prefer");
        assertThat(placeOrderOperation.path("responses").propertyNames()).contains("201");
        assertThat(document.at("/components/securitySchemes").findValuesAsString("scheme"))
                .contains("bearer");
    }

    @Test
    void requiredAndNullablePropertiesFollowTheRecords() {
        assertThat(getRequiredNames("OrderView")).contains("id", "total", "paidAt", "shippingAddress");
        assertThat(getPropertyTypes("OrderView", "paidAt")).containsExactly("string", "null");
        assertThat(getPropertyTypes("OrderView", "total")).containsExactly("integer");
        assertThat(getRequiredNames("OrderItem")).contains("sku").doesNotContain("components", "carriedValue");
        assertThat(getPropertyTypes("OrderItem", "carriedValue")).containsExactly("integer");
        assertThat(getRequiredNames("ProductView")).contains("sku", "draft", "description");
        assertThat(getPropertyTypes("ProductView", "draft")).containsExactly("boolean");
        assertThat(getRequiredNames("CreateProductRequest")).containsExactlyInAnyOrder("sku", "name", "price");
        assertThat(getPropertyTypes("CreateProductRequest", "stock")).containsExactly("integer");
        assertThat(getRequiredNames("PlaceOrderRequest")).containsExactly("items");
        assertThat(getRequiredNames("ProductDetails")).as("the body of a PATCH").isEmpty();
        assertThat(document.findValues("x-defaulted")).isEmpty();
    }

    @Test
    void limitsAreDocumented() {
        JsonNode schemas = document.at("/components/schemas");

        assertThat(schemas.at("/PlaceOrderRequest/properties/items/maxItems").asInt())
                .isEqualTo(2_000);
        assertThat(schemas.at("/NewOrderItem/properties/quantity/maximum").asInt())
                .isEqualTo(1_000_000);
        assertThat(schemas.at("/OrderOptions/properties/metadata/additionalProperties/maxLength")
                        .asInt())
                .isEqualTo(500);
        assertThat(document.at("/paths/~1api~1v1~1products/get/parameters").findValuesAsString("maximum"))
                .containsExactly("500");
    }

    @Test
    void everyEventTypeHasASchemaAndAWebhook() {
        List<String> types =
                Stream.of(EventType.values()).map(EventType::getLabel).toList();

        assertThat(document.at("/components/schemas/Event/discriminator/mapping")
                        .propertyNames())
                .containsExactlyInAnyOrderElementsOf(types);
        assertThat(document.path("webhooks").propertyNames()).containsExactlyInAnyOrderElementsOf(types);
    }

    @Test
    void theValidatorRejectsEachKindOfViolation() {
        String path = shop.createProduct(1).getAdminPath();
        ApiResponse valid = admin.get(path);
        var validator = new OpenApiResponseValidator(document);
        Map<String, Consumer<ObjectNode>> mutations = Map.of(
                "colour", body -> body.put("colour", "red"),
                "description", body -> body.remove("description"),
                "/sku", body -> body.putNull("sku"),
                "/status", body -> body.put("status", "UNKNOWN"),
                "/saleStartsAt", body -> body.put("saleStartsAt", "tomorrow"));
        var invalidResponses = new HashMap<String, ApiResponse>();
        mutations.forEach((cause, mutation) -> {
            ObjectNode body = (ObjectNode) valid.parseJson();
            mutation.accept(body);
            invalidResponses.put(cause, new ApiResponse(path, 200, valid.headers(), body.toString()));
        });
        invalidResponses.put("status is undocumented", new ApiResponse(path, 201, valid.headers(), valid.body()));
        for (var header :
                Map.of("ETag", "ETag is missing", "Content-Type", "media type").entrySet()) {
            HttpHeaders headers =
                    HttpHeaders.of(valid.headers().map(), (name, _) -> !name.equalsIgnoreCase(header.getKey()));
            invalidResponses.put(header.getValue(), new ApiResponse(path, 200, headers, valid.body()));
        }

        validator.assertValid("GET", "/api/v1" + path, valid);
        invalidResponses.forEach(
                (cause, response) -> assertThatThrownBy(() -> validator.assertValid("GET", "/api/v1" + path, response))
                        .hasMessageMatching("(?s).*document: \\[.*" + cause + ".*] in .*"));
    }

    private List<String> getRequiredNames(String schemaName) {
        return document.requiredAt("/components/schemas/" + schemaName)
                .path("required")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    private List<String> getPropertyTypes(String schemaName, String propertyName) {
        JsonNode type =
                document.requiredAt("/components/schemas/" + schemaName + "/properties/" + propertyName + "/type");
        return (type.isArray() ? type.valueStream() : Stream.of(type))
                .map(JsonNode::asString)
                .toList();
    }

    @Test
    void swaggerUiIsServed() {
        ApiResponse page = anonymous.withRootPath().get("/swagger-ui/index.html");

        assertThat(page.status()).isEqualTo(200);
        assertThat(page.body()).contains("Swagger UI");
    }
}
