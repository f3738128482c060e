package dev.holdfast.platform.openapi;

import static dev.holdfast.platform.openapi.Schemas.createContent;
import static dev.holdfast.platform.openapi.Schemas.createEnumSchema;
import static dev.holdfast.platform.openapi.Schemas.createReference;
import static dev.holdfast.platform.openapi.Schemas.createSchema;

import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.core.converter.ResolvedSchema;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.media.Discriminator;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.parameters.RequestBody;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.responses.ApiResponses;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/** Types the feed's events and the webhook requests, from the records that have {@link EventData}. */
final class EventCustomizer implements OpenApiCustomizer {
    @Override
    public void customise(OpenAPI api) {
        Components components = api.getComponents();
        Schema<?> event = new JsonSchema().discriminator(new Discriminator().propertyName("type"));
        for (Class<?> dataClass : findDataClasses()) {
            List<String> types =
                    List.of(dataClass.getAnnotation(EventData.class).value());
            ResolvedSchema data = ModelConverters.getInstance(true)
                    .resolveAsResolvedSchema(new AnnotatedType(dataClass).resolveAsRef(true));
            data.referencedSchemas.forEach(components.getSchemas()::putIfAbsent);
            String prefix = dataClass.getSimpleName().replaceFirst("(Event)?Payload$", "");
            components.addSchemas(prefix + "Event", createEnvelopeSchema(types, "at", data.schema));
            components.addSchemas(prefix + "Message", createEnvelopeSchema(types, "timestamp", data.schema));
            Schema<?> reference = createReference(prefix + "Event");
            event.addOneOfItem(reference);
            for (String type : types) {
                event.getDiscriminator().mapping(type, reference.get$ref());
                api.addWebhooks(type, new PathItem().post(createWebhookOperation(type, prefix + "Message")));
            }
        }
        components.addSchemas("Event", event);
    }

    /** A scan, because the records belong to modules that the platform must not depend on. */
    private static List<Class<?>> findDataClasses() {
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AnnotationTypeFilter(EventData.class));
        return scanner.findCandidateComponents("dev.holdfast").stream()
                .map(candidate -> Objects.requireNonNull(candidate.getBeanClassName()))
                .sorted()
                .<Class<?>>map(name -> ClassUtils.resolveClassName(name, EventData.class.getClassLoader()))
                .toList();
    }

    private static Schema<?> createEnvelopeSchema(List<String> types, String timeProperty, Schema<?> data) {
        return createSchema("object")
                .addProperty("id", createSchema("string"))
                .addProperty("type", createEnumSchema(types))
                .addProperty(timeProperty, createSchema("string").format("date-time"))
                .addProperty("data", data)
                .required(List.of("id", "type", timeProperty, "data"));
    }

    private static Operation createWebhookOperation(String type, String schemaName) {
        Operation operation = new Operation()
                .operationId("receive"
                        + String.join(
                                "",
                                Stream.of(type.split("[._]"))
                                        .map(StringUtils::capitalize)
                                        .toList()))
                .addTagsItem("Webhook requests")
                .description("Signed as Standard Webhooks specifies, and delivered at least once.")
                .requestBody(new RequestBody().required(true).content(createContent("application/json", schemaName)))
                .responses(new ApiResponses()
                        .addApiResponse("2XX", new ApiResponse().description("Acknowledges the event"))
                        .addApiResponse("410", new ApiResponse().description("Disables the webhook"))
                        .addApiResponse("default", new ApiResponse().description("The delivery is retried")));
        for (String header : List.of("webhook-id", "webhook-timestamp", "webhook-signature")) {
            operation.addParametersItem(
                    new HeaderParameter().name(header).required(true).schema(createSchema("string")));
        }
        return operation;
    }
}
