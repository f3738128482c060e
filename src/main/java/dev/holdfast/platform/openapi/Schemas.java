package dev.holdfast.platform.openapi;

import io.swagger.v3.core.util.AnnotationsUtils;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.headers.Header;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates and inspects the nodes of an OpenAPI 3.1 document. */
final class Schemas {
    private static final String NULL_TYPE = "null";

    private Schemas() {}

    static Schema<Object> createSchema(String type) {
        Schema<Object> schema = new JsonSchema();
        schema.addType(type);
        return schema;
    }

    static Schema<?> createLongSchema() {
        return createSchema("integer").format("int64");
    }

    static Schema<?> createEnumSchema(List<String> values) {
        Schema<Object> schema = createSchema("string");
        schema.setEnum(new ArrayList<>(values));
        return schema;
    }

    static Schema<?> createReference(String schemaName) {
        return new JsonSchema().$ref(schemaName);
    }

    static Content createContent(String mediaType, String schemaName) {
        return new Content().addMediaType(mediaType, new MediaType().schema(createReference(schemaName)));
    }

    static Header createRequiredHeader(String description, Schema<?> schema) {
        return new Header().required(true).description(description).schema(schema);
    }

    static String getReferencedName(Schema<?> reference) {
        return reference.get$ref().substring(Components.COMPONENTS_SCHEMAS_REF.length());
    }

    static boolean hasType(Schema<?> schema, String type) {
        return schema.getTypes() != null && schema.getTypes().contains(type);
    }

    static boolean isNullable(Schema<?> schema) {
        return hasType(schema, NULL_TYPE)
                || (schema.getOneOf() != null && schema.getOneOf().stream().anyMatch(Schemas::isNullable));
    }

    /** swagger-core shares one instance among properties, so a change is made to a copy. */
    @SuppressWarnings("unchecked")
    static Schema<Object> copySchema(Schema<?> schema) {
        return AnnotationsUtils.clone(schema, true);
    }

    static Schema<?> toNullable(Schema<?> schema) {
        if (schema.get$ref() != null) {
            return new JsonSchema().addOneOfItem(schema).addOneOfItem(createSchema(NULL_TYPE));
        }
        if (schema.getTypes() == null || isNullable(schema)) {
            return schema;
        }
        Schema<Object> copy = copySchema(schema);
        copy.addType(NULL_TYPE);
        if (copy.getEnum() != null) {
            copy.addEnumItemObject(null);
        }
        return copy;
    }

    static Schema<?> toNonNull(Schema<?> schema) {
        Schema<Object> copy = copySchema(schema);
        if (copy.getTypes() != null) {
            copy.getTypes().remove(NULL_TYPE);
        }
        return copy;
    }

    static Stream<Operation> streamOperations(OpenAPI api) {
        return api.getPaths().values().stream().flatMap(item -> item.readOperations().stream());
    }

    static Stream<Schema<?>> streamSchemas(@Nullable Content content) {
        return content == null ? Stream.empty() : content.values().stream().map(MediaType::getSchema);
    }

    /** The names of the component schemas that {@code roots} refer to, directly or transitively. */
    static Set<String> findReachableNames(OpenAPI api, Stream<Schema<?>> roots) {
        Set<String> names = new HashSet<>();
        roots.forEach(root -> collectReachableNames(api, root, names));
        return names;
    }

    private static void collectReachableNames(OpenAPI api, @Nullable Schema<?> schema, Set<String> names) {
        if (schema == null) {
            return;
        }
        if (schema.get$ref() != null && names.add(getReferencedName(schema))) {
            collectReachableNames(api, api.getComponents().getSchemas().get(getReferencedName(schema)), names);
        }
        collectReachableNames(api, schema.getItems(), names);
        if (schema.getOneOf() != null) {
            schema.getOneOf().forEach(branch -> collectReachableNames(api, branch, names));
        }
        if (schema.getProperties() != null) {
            schema.getProperties().values().forEach(property -> collectReachableNames(api, property, names));
        }
    }
}
