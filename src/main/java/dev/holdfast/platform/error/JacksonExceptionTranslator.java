package dev.holdfast.platform.error;

import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Says what is wrong with a JSON body in the caller's terms, without the reader's class names. */
public final class JacksonExceptionTranslator {
    private JacksonExceptionTranslator() {}

    public static ApiException translate(JacksonException failure) {
        String path = formatPath(failure);
        String field = path.isEmpty() ? "body" : path;
        if (failure.getCause() instanceof ApiException rejection) {
            return rejection.withFieldPrefix(path);
        }
        if (failure instanceof UnrecognizedPropertyException) {
            return ApiException.invalid(field, "is not a known field");
        }
        if (failure instanceof InputCoercionException) {
            return ApiException.invalid(field, "is too large a number");
        }
        if (failure instanceof StreamConstraintsException) {
            return ApiException.invalid(field, "is nested too deeply, or has too long a name or number");
        }
        if (failure instanceof MismatchedInputException mismatch) {
            return ApiException.invalid(field, describeExpectedType(mismatch.getTargetType()));
        }
        return ApiException.invalid(
                field, "is not valid JSON: " + failure.getOriginalMessage().split(" \\(|: was", 2)[0]);
    }

    static String describeExpectedType(@Nullable Class<?> type) {
        Class<?> boxed = ClassUtils.resolvePrimitiveIfNecessary(type == null ? Object.class : type);
        if (Number.class.isAssignableFrom(boxed)) {
            return "must be a whole number";
        } else if (boxed == Boolean.class) {
            return "must be true or false";
        } else if (boxed == String.class) {
            return "must be a string of valid Unicode, without NUL";
        } else if (boxed == Instant.class) {
            return "must be a time such as 2030-01-31T09:00:00Z";
        } else if (boxed == UUID.class) {
            return "must be an id as Holdfast gave it";
        } else if (boxed.isEnum()) {
            return "must be one of " + Arrays.toString(boxed.getEnumConstants());
        }
        return Collection.class.isAssignableFrom(boxed) ? "must be an array" : "must be one JSON object";
    }

    private static String formatPath(JacksonException failure) {
        StringBuilder path = new StringBuilder();
        for (JacksonException.Reference reference : failure.getPath()) {
            if (reference.getPropertyName() != null) {
                path.append(path.isEmpty() ? "" : ".").append(reference.getPropertyName());
            } else if (reference.getIndex() >= 0) {
                path.append('[').append(reference.getIndex()).append(']');
            }
        }
        return path.toString();
    }
}
