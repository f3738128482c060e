package dev.holdfast.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.holdfast.platform.LocalizedNumberParser;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes options and components as one line of text, such as {@code size=42; color=Black}. A backslash escapes a separator. */
public final class PairListCodec {
    private static final Pattern PAIR =
            Pattern.compile("\\G((?:[^\\\\=;]|\\\\.)*+)=((?:[^\\\\=;]|\\\\.)*+)(?:;\\s*|$)", Pattern.DOTALL);
    private static final int MAX_CHARS = 6_000;

    private PairListCodec() {}

    public static String formatOptions(Map<String, String> options) {
        return options.entrySet().stream()
                .map(pair -> escapeText(pair.getKey()) + "=" + escapeText(pair.getValue()))
                .collect(joining("; "));
    }

    public static String formatComponents(List<BundleComponent> components) {
        return components.stream()
                .map(component -> escapeText(requireNonNull(component.sku())) + "=" + component.quantity())
                .collect(joining("; "));
    }

    public static Map<String, String> parseOptions(@Nullable String text) {
        return text == null ? Map.of() : parsePairs("options", text, "size=42; color=Black");
    }

    public static List<BundleComponent> parseComponents(@Nullable String text) {
        if (text == null) {
            return List.of();
        }
        return parsePairs("components", text, "MUG=2; TRAY=1").entrySet().stream()
                .map(pair -> {
                    try {
                        return new BundleComponent(
                                null, pair.getKey(), LocalizedNumberParser.parseWholeNumber(pair.getValue()));
                    } catch (ApiException _) {
                        throw ApiException.invalid(
                                "components",
                                "must each have a SKU and a quantity from 1 to "
                                        + RequestLimits.MAX_UNITS_PER_COMPONENT);
                    }
                })
                .toList();
    }

    private static Map<String, String> parsePairs(String field, String text, String example) {

        RequestValidation.requireMaxLength(field, text, MAX_CHARS);
        Map<String, String> pairs = new LinkedHashMap<>();
        Matcher pair = PAIR.matcher(text);
        for (int end = 0; end < text.length(); end = pair.end()) {
            if (!pair.find() || pairs.put(unescapeText(pair.group(1)), unescapeText(pair.group(2))) != null) {
                throw ApiException.invalid(
                        field,
                        "must be pairs with distinct names, such as " + example + ", not "
                                + TextNormalizer.abbreviate(text));
            }
        }
        return pairs;
    }

    private static String escapeText(String text) {
        return text.replaceAll("[\\\\=;]", "\\\\$0");
    }

    private static String unescapeText(String text) {
        return TextNormalizer.trimSpaces(text.replaceAll("(?s)\\\\(.)", "$1"));
    }
}
