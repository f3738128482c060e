package dev.holdfast.csv.mapping;

import static java.util.stream.Collectors.joining;

import dev.holdfast.catalog.category.CategoryPathResolver;
import dev.holdfast.platform.TextNormalizer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.web.util.HtmlUtils;

/** Reverses the escaping that vendors' exporters apply to a cell. */
final class CellDecoders {
    private static final Pattern LIST_SEPARATOR = Pattern.compile("(?<!\\\\),");

    /** The exporter escapes only the LF of a CRLF, and the parser has converted the remaining CR to LF. */
    private static final Pattern ESCAPED_LINE_BREAK = Pattern.compile("\\n?(?<!\\\\)\\\\n");

    private CellDecoders() {}

    /** An apostrophe before digits stops a spreadsheet from converting them to a number. */
    static String removeTextMarker(String text) {
        return text.startsWith("'") ? text.substring(1) : text;
    }

    static String decodeFirstItem(String list) {
        return TextNormalizer.trimSpaces(LIST_SEPARATOR.split(list, 2)[0].replace("\\,", ","));
    }

    static String decodeTerm(String text) {
        return HtmlUtils.htmlUnescape(text.replace("\\,", ","));
    }

    static String decodeFirstCategory(String list) {
        return Stream.of(decodeFirstItem(list).split(">", -1))
                .map(name -> CategoryPathResolver.escapeName(HtmlUtils.htmlUnescape(name)))
                .collect(joining(">"));
    }

    static String decodeLineBreaks(String text) {
        return ESCAPED_LINE_BREAK.matcher(text).replaceAll("\n").replace("\\\\n", "\\n");
    }
}
