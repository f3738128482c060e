package dev.holdfast.platform.openapi;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.holdfast.platform.web.JacksonConfiguration;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.annotation.JsonDeserialize;

/**
 * Derives a record's nullable and required properties from its JSpecify and Jackson annotations. The result describes
 * the record as it is serialized; {@link RequestCustomizer} relaxes it for request bodies.
 */
@Component
class RecordSchemaConverter implements ModelConverter {
    /** A schema extension that lists the {@link Defaulted} properties, until {@link RequestCustomizer} removes it. */
    static final String DEFAULTED_EXTENSION = "x-defaulted";

    @Override
    public @Nullable Schema<?> resolve(
            AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Schema<?> resolved = chain.hasNext() ? chain.next().resolve(type, context, chain) : null;
        Class<?> rawClass = Json31.mapper().constructType(type.getType()).getRawClass();
        if (resolved != null && rawClass.isRecord()) {
            Schema<?> model = resolved.get$ref() == null
                    ? resolved
                    : context.getDefinedModels().get(Schemas.getReferencedName(resolved));
            if (model != null && model.getProperties() != null) {
                describeRecord(rawClass, model);
            }
        }
        return resolved;
    }

    private static void describeRecord(Class<?> recordClass, Schema<?> model) {
        Set<String> required = new TreeSet<>(model.getProperties().keySet());
        List<String> defaulted = new ArrayList<>();
        for (RecordComponent component : listSerializedComponents(recordClass)) {
            String name = component.getName();
            if (isOmittable(component)) {
                required.remove(name);
            }
            if (isNullable(component)) {
                model.getProperties().computeIfPresent(name, (_, property) -> Schemas.toNullable(property));
            }
            if (component.isAnnotationPresent(Defaulted.class)) {
                defaulted.add(name);
            }
        }
        model.setRequired(List.copyOf(required));
        model.addExtension(DEFAULTED_EXTENSION, defaulted);
    }

    private static List<RecordComponent> listSerializedComponents(Class<?> recordClass) {
        return Stream.of(recordClass.getRecordComponents())
                .filter(component -> !component.getAccessor().isAnnotationPresent(JsonIgnore.class))
                .flatMap(component -> component.getAccessor().isAnnotationPresent(JsonUnwrapped.class)
                        ? listSerializedComponents(component.getType()).stream()
                        : Stream.of(component))
                .toList();
    }

    private static boolean isNullable(RecordComponent component) {
        return component.getAnnotatedType().isAnnotationPresent(Nullable.class) && !isAbsentInsteadOfNull(component);
    }

    private static boolean isOmittable(RecordComponent component) {
        return isAbsentInsteadOfNull(component) || component.isAnnotationPresent(AbsentInStoredEvents.class);
    }

    private static boolean isAbsentInsteadOfNull(RecordComponent component) {
        Method accessor = component.getAccessor();
        JsonInclude inclusion = accessor.isAnnotationPresent(JsonInclude.class)
                ? accessor.getAnnotation(JsonInclude.class)
                : component.getDeclaringRecord().getAnnotation(JsonInclude.class);
        JsonDeserialize deserialization = accessor.getAnnotation(JsonDeserialize.class);
        return (inclusion != null && inclusion.value() != JsonInclude.Include.ALWAYS)
                || (deserialization != null
                        && deserialization.using() == JacksonConfiguration.OptionalLongDeserializer.class);
    }
}
