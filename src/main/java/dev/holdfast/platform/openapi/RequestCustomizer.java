package dev.holdfast.platform.openapi;

import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.springdoc.core.customizers.OpenApiCustomizer;

/** Describes what a request may omit, and the limits of what it sends. */
final class RequestCustomizer implements OpenApiCustomizer {
    @Override
    public void customise(OpenAPI api) {
        Set<String> requestNames = Schemas.findReachableNames(
                api, Schemas.streamOperations(api).flatMap(RequestCustomizer::streamBodySchemas));
        Set<String> responseNames = Schemas.findReachableNames(
                api,
                Schemas.streamOperations(api)
                        .flatMap(operation -> operation.getResponses().values().stream())
                        .flatMap(response -> Schemas.streamSchemas(response.getContent())));
        api.getComponents().getSchemas().forEach((name, schema) -> {
            List<?> defaulted = removeDefaultedExtension(schema);
            if (requestNames.contains(name)) {
                describeBody(name, schema, defaulted, responseNames.contains(name));
            }
        });
        api.getPaths().values().stream()
                .map(PathItem::getPatch)
                .filter(Objects::nonNull)
                .flatMap(RequestCustomizer::streamBodySchemas)
                .forEach(body -> Objects.requireNonNull(
                                api.getComponents().getSchemas().get(Schemas.getReferencedName(body)))
                        .setRequired(null));
        Schemas.streamOperations(api)
                .flatMap(operation ->
                        Stream.ofNullable(operation.getParameters()).flatMap(List::stream))
                .forEach(RequestCustomizer::describeParameter);
    }

    private static Stream<Schema<?>> streamBodySchemas(Operation operation) {
        return Stream.ofNullable(operation.getRequestBody()).flatMap(body -> Schemas.streamSchemas(body.getContent()));
    }

    private static List<?> removeDefaultedExtension(Schema<?> schema) {
        return schema.getExtensions() != null
                        && schema.getExtensions().remove(RecordSchemaConverter.DEFAULTED_EXTENSION)
                                instanceof List<?> names
                ? names
                : List.of();
    }

    /**
     * A defaulted collection has to be nullable: a generated client would otherwise initialize it as empty, and each
     * PATCH would clear the stored one.
     */
    private static void describeBody(String schemaName, Schema<?> schema, List<?> defaulted, boolean isAlsoResponse) {
        if (schema.getProperties() == null) {
            return;
        }
        schema.getProperties().replaceAll((name, property) -> {
            Schema<?> limited = FieldLimits.applyLimit(schemaName, name, property);
            return defaulted.contains(name) && !isAlsoResponse ? Schemas.toNullable(limited) : limited;
        });
        if (schema.getRequired() != null) {
            schema.setRequired(schema.getProperties().entrySet().stream()
                    .filter(property -> !Schemas.isNullable(property.getValue()))
                    .map(Map.Entry::getKey)
                    .filter(name -> schema.getRequired().contains(name) && !defaulted.contains(name))
                    .toList());
        }
    }

    /** An optional parameter is absent, never null. */
    private static void describeParameter(Parameter parameter) {
        parameter.setSchema(FieldLimits.applyLimit(
                parameter.getIn(), parameter.getName(), Schemas.toNonNull(parameter.getSchema())));
    }
}
