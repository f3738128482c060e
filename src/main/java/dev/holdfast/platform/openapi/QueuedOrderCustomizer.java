package dev.holdfast.platform.openapi;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.http.HttpHeaders;

/** Adds the queued form of placing an order, whose handler shares its path and method with the direct one. */
final class QueuedOrderCustomizer implements OpenApiCustomizer {
    @Override
    public void customise(OpenAPI api) {
        Operation placeOrder =
                requireNonNull(api.getPaths().get("/api/v1/orders")).getPost();
        ApiResponse request = requireNonNull(requireNonNull(api.getPaths().get("/api/v1/order-requests/{id}"))
                .getGet()
                .getResponses()
                .get("200"));
        placeOrder.addParametersItem(new HeaderParameter()
                .name("Prefer")
                .required(false)
                .schema(Schemas.createSchema("string"))
                .description("With respond-async, the request is queued, if queued orders are on."));
        placeOrder
                .getResponses()
                .addApiResponse(
                        "202",
                        new ApiResponse()
                                .description("Queued")
                                .content(request.getContent())
                                .addHeaderObject(
                                        HttpHeaders.LOCATION,
                                        Schemas.createRequiredHeader(
                                                "Where to read the outcome.", Schemas.createSchema("string"))));
    }
}
