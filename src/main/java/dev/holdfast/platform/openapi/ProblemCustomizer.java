package dev.holdfast.platform.openapi;

import static dev.holdfast.platform.openapi.Schemas.createContent;
import static dev.holdfast.platform.openapi.Schemas.createEnumSchema;
import static dev.holdfast.platform.openapi.Schemas.createLongSchema;
import static dev.holdfast.platform.openapi.Schemas.createReference;
import static dev.holdfast.platform.openapi.Schemas.createRequiredHeader;
import static dev.holdfast.platform.openapi.Schemas.createSchema;

import dev.holdfast.platform.error.ErrorCode;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.responses.ApiResponses;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.http.HttpHeaders;

/** Adds the problem details schema, with the members that each error code has, and the error responses. */
final class ProblemCustomizer implements OpenApiCustomizer {
    @Override
    public void customise(OpenAPI api) {
        Schema<?> order =
                Objects.requireNonNull(api.getComponents().getSchemas().get("OrderView"));
        api.getComponents()
                .addSchemas(
                        "ErrorCode",
                        createEnumSchema(Stream.of(ErrorCode.values())
                                .map(ErrorCode::name)
                                .toList()))
                .addSchemas("InputError", createInputErrorSchema())
                .addSchemas("Shortage", createShortageSchema())
                .addSchemas(
                        "Problem",
                        createProblemSchema(
                                Objects.requireNonNull(order.getProperties().get("status"))));
        Schemas.streamOperations(api).forEach(ProblemCustomizer::addErrorResponses);
    }

    private static void addErrorResponses(Operation operation) {
        ApiResponses responses = operation.getResponses();
        responses.addApiResponse(
                "401",
                createResponse("The token is missing or invalid")
                        .addHeaderObject(
                                HttpHeaders.WWW_AUTHENTICATE,
                                createRequiredHeader("The Bearer challenge.", createSchema("string"))));
        if (operation.getSecurity() != null) {
            responses.addApiResponse("403", createResponse("The token does not allow this request"));
        }
        responses.addApiResponse(
                "503",
                createResponse("Busy: send the same request again")
                        .addHeaderObject(
                                HttpHeaders.RETRY_AFTER,
                                createRequiredHeader("The delay in seconds.", createSchema("integer"))));
        responses.addApiResponse("default", createResponse("A problem"));
    }

    private static ApiResponse createResponse(String description) {
        return new ApiResponse().description(description).content(createContent("application/problem+json", "Problem"));
    }

    private static Schema<?> createProblemSchema(Schema<?> orderStatus) {
        Schema<?> problem = createSchema("object")
                .addProperty("type", createSchema("string"))
                .addProperty("title", createSchema("string"))
                .addProperty("status", createSchema("integer").format("int32"))
                .addProperty("detail", createSchema("string"))
                .addProperty("code", createReference("ErrorCode"));
        addMember(
                problem,
                "errors",
                createSchema("array").items(createReference("InputError")),
                ErrorCode.INVALID_REQUEST,
                ErrorCode.INVALID_FILE,
                ErrorCode.MORE_THAN_ORDERED);
        addMember(problem, "errorCount", createSchema("integer"), ErrorCode.INVALID_FILE);
        addMember(
                problem, "shortages", createSchema("array").items(createReference("Shortage")), ErrorCode.OUT_OF_STOCK);
        addMember(
                problem,
                "productId",
                createLongSchema(),
                ErrorCode.UNKNOWN_PRODUCT,
                ErrorCode.NOT_ON_SALE,
                ErrorCode.MORE_THAN_ORDERED);
        addMember(problem, "sku", createSchema("string"), ErrorCode.UNKNOWN_PRODUCT);
        addMember(problem, "total", createLongSchema(), ErrorCode.PRICE_CHANGED);
        addMember(problem, "remaining", createLongSchema(), ErrorCode.PURCHASE_LIMIT);
        addMember(problem, "orderStatus", Schemas.copySchema(orderStatus), ErrorCode.WRONG_ORDER_STATE);
        addMember(problem, "refund", createReference("Refund"), ErrorCode.PAYMENT_NOT_APPLIED);
        addMember(problem, "refundable", createLongSchema(), ErrorCode.MORE_THAN_ORDERED);
        addMember(problem, "available", createLongSchema(), ErrorCode.STOCK_PROMISED);
        addMember(problem, "onHand", createLongSchema(), ErrorCode.STOCK_CHANGED);
        return problem.required(List.of("title", "status", "detail", "code"));
    }

    private static void addMember(Schema<?> problem, String name, Schema<?> member, ErrorCode... codes) {
        List<String> codeNames = Stream.of(codes).map(ErrorCode::name).toList();
        problem.addProperty(name, member.description("With " + String.join(", ", codeNames) + "."));
    }

    private static Schema<?> createInputErrorSchema() {
        return createSchema("object")
                .description("An invalid field of a request, or an invalid row and column of a CSV file.")
                .addProperty("field", createSchema("string"))
                .addProperty("row", createSchema("integer").format("int32"))
                .addProperty("column", Schemas.toNullable(createSchema("string")))
                .addProperty("message", createSchema("string"))
                .required(List.of("message"));
    }

    private static Schema<?> createShortageSchema() {
        return createSchema("object")
                .addProperty("productId", createLongSchema())
                .addProperty("sku", createSchema("string"))
                .addProperty("requested", createLongSchema())
                .addProperty("available", createLongSchema())
                .required(List.of("productId", "sku", "requested", "available"));
    }
}
