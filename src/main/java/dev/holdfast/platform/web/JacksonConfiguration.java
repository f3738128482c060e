package dev.holdfast.platform.web;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.jackson.autoconfigure.JsonFactoryBuilderCustomizer;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.module.SimpleModule;

/** Makes the JSON reader reject whatever it would otherwise round, default or ignore. */
@Configuration(proxyBeanMethods = false)
public class JacksonConfiguration {
    @Bean
    JsonFactoryBuilderCustomizer shallowJson() {
        return factory -> factory.enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .streamReadConstraints(
                        StreamReadConstraints.builder().maxNestingDepth(16).build());
    }

    @Bean
    JsonMapperBuilderCustomizer exactJson() {
        return mapper -> mapper.enable(
                        DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                        DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .addModule(new SimpleModule()
                        .addDeserializer(String.class, new ValidatingStringDeserializer())
                        .addDeserializer(Instant.class, new IsoInstantDeserializer())
                        .addDeserializer(long.class, new RequiredLongDeserializer()));
    }

    /** For a quantity that may be left out. A {@code null} there is more likely a bug than a choice. */
    public static class OptionalLongDeserializer extends ValueDeserializer<Long> {
        @Override
        public Long deserialize(JsonParser parser, DeserializationContext context) {
            return parser.hasToken(JsonToken.VALUE_NUMBER_INT) ? parser.getLongValue() : getNullValue(context);
        }

        @Override
        public Long getNullValue(DeserializationContext context) {
            return context.reportInputMismatch(Long.class, "not a whole number");
        }

        @Override
        public @Nullable Object getAbsentValue(DeserializationContext context) {
            return null;
        }
    }

    private static final class RequiredLongDeserializer extends OptionalLongDeserializer {
        @Override
        public Object getAbsentValue(DeserializationContext context) {
            return getNullValue(context);
        }
    }

    /** A bare number could be seconds or milliseconds. */
    private static final class IsoInstantDeserializer extends ValueDeserializer<Instant> {
        @Override
        public Instant deserialize(JsonParser parser, DeserializationContext context) {
            try {
                return Instant.parse(parser.getString());
            } catch (DateTimeParseException e) {
                return context.reportInputMismatch(Instant.class, "not an ISO 8601 time");
            }
        }
    }

    /** Half a surrogate pair would be stored as a question mark, and NUL cuts text short in other programs. */
    private static final class ValidatingStringDeserializer extends ValueDeserializer<String> {
        @Override
        public String deserialize(JsonParser parser, DeserializationContext context) {
            return parser.hasToken(JsonToken.VALUE_STRING) && isStorable(parser.getString())
                    ? parser.getString()
                    : context.reportInputMismatch(String.class, "not a storable string");
        }

        private static boolean isStorable(String text) {
            for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
                int c = text.codePointAt(i);
                if (c == 0 || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)) {
                    return false;
                }
            }
            return true;
        }
    }
}
