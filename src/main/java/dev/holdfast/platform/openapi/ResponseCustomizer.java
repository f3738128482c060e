package dev.holdfast.platform.openapi;

import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.responses.ApiResponses;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.http.HttpHeaders;

/** Completes the successful responses. */
final class ResponseCustomizer implements OpenApiCustomizer {
    @Override
    public void customise(OpenAPI api) {
        api.getPaths()
                .forEach((path, item) -> item.readOperations().forEach(operation -> {
                    ApiResponses responses = operation.getResponses();
                    // A generator takes the return type from the lowest status, which must not be that of the dry run.
                    if (responses.containsKey("200") && responses.containsKey("201")) {
                        responses.addApiResponse("2XX", responses.remove("200"));
                    }
                    if (path.startsWith("/api/v1/admin/products")) {
                        responses.values().stream()
                                .filter(ResponseCustomizer::isSingleProduct)
                                .forEach(response -> response.addHeaderObject(
                                        HttpHeaders.ETAG,
                                        Schemas.createRequiredHeader(
                                                "The version of the product's details, for If-Match.",
                                                Schemas.createSchema("string"))));
                    }
                }));
    }

    private static boolean isSingleProduct(ApiResponse response) {
        return Schemas.streamSchemas(response.getContent())
                .anyMatch(schema -> (Components.COMPONENTS_SCHEMAS_REF + "ProductView").equals(schema.get$ref()));
    }
}
