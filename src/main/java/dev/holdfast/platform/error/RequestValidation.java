package dev.holdfast.platform.error;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.UuidV7Generator;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The checks with which a request record validates itself. Each rejects with the name of the field. */
public final class RequestValidation {
    private static final Pattern INVALID_PATH_SEGMENT = Pattern.compile("[/\\\\\\p{Cntrl}]|^\\.{1,2}$");

    private RequestValidation() {}

    public static void requirePresent(String field, @Nullable Object value) {
        if (value == null) {
            throw ApiException.invalid(field, "is required");
        }
    }

    public static void requireText(String field, @Nullable String value, int maxChars) {
        requirePresent(field, value);
        requireOptionalText(field, value, maxChars);
    }

    public static void requireOptionalText(String field, @Nullable String value, int maxChars) {
        if (value != null && TextNormalizer.trimSpaces(value).isEmpty()) {
            throw ApiException.invalid(field, "must not be blank");
        }
        requireMaxLength(field, value, maxChars);
    }

    public static void requireMaxLength(String field, @Nullable String value, int maxChars) {
        if (value != null && value.codePointCount(0, value.length()) > maxChars) {
            throw ApiException.invalid(field, "must be at most " + maxChars + " characters");
        }
    }

    /** Lets an absent value pass; a required number is a primitive, which the JSON reader insists on. */
    public static void requireRange(String field, @Nullable Long value, long min, long max) {
        if (value != null && (value < min || value > max)) {
            throw ApiException.invalid(field, "must be between " + min + " and " + max);
        }
    }

    public static void requireSize(String field, @Nullable List<?> values, int min, int max) {
        if (values == null || values.size() < min || values.size() > max) {
            throw ApiException.invalid(field, "must have between " + min + " and " + max + " entries");
        }
        for (int i = 0; i < values.size(); i++) {
            if (values.get(i) == null) {
                throw ApiException.invalid(field + "[" + i + "]", "must not be null");
            }
        }
    }

    /** Returns {@code time} at the precision that is stored. */
    public static Instant requireStorableTime(String field, Instant time) {
        requirePresent(field, time);
        if (time.isBefore(Instant.EPOCH) || time.isAfter(UuidV7Generator.MAX_TIME)) {
            throw ApiException.invalid(field, "must be between the years 1970 and 9999");
        }
        return time.truncatedTo(ChronoUnit.MILLIS);
    }

    /** Returns the trimmed {@code code}, which can stand as one segment of a URL's path. */
    public static String requireCode(String field, String code, int maxChars) {
        requirePresent(field, code);
        String trimmed = TextNormalizer.trimSpaces(code);
        requireText(field, trimmed, maxChars);
        if (INVALID_PATH_SEGMENT.matcher(trimmed).find()) {
            throw ApiException.invalid(field, "must not contain a slash or a control character, or be just dots");
        }
        return trimmed;
    }

    /** Jackson validates a map's values like any string, but not its keys. */
    public static void requireStringMap(
            String field, @Nullable Map<String, String> map, int maxEntries, int maxKeyChars, int maxValueChars) {
        if (map == null) {
            return;
        }
        if (map.size() > maxEntries) {
            throw ApiException.invalid(field, "must have at most " + maxEntries + " entries");
        }
        map.forEach((key, value) -> {
            if (key.isEmpty()
                    || key.codePoints().count() > maxKeyChars
                    || key.codePoints()
                            .anyMatch(codePoint ->
                                    codePoint == 0 || Character.getType(codePoint) == Character.SURROGATE)) {
                throw ApiException.invalid(
                        field, "must have keys of 1 to " + maxKeyChars + " Unicode characters, without NUL");
            }
            requirePresent(field + "." + key, value);
            requireMaxLength(field + "." + key, value, maxValueChars);
        });
    }

    public static void requireIdOrSku(@Nullable Long productId, @Nullable String sku) {
        if ((productId == null) == (sku == null)) {
            throw ApiException.invalid("sku", "or productId is required, but not both");
        }
        requireOptionalText("sku", sku == null ? null : TextNormalizer.trimSpaces(sku), RequestLimits.MAX_SKU_CHARS);
    }
}
