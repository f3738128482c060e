package dev.holdfast.csv.parser;

import dev.holdfast.platform.TextNormalizer;
import java.util.regex.Pattern;

/** Escapes, unescapes and normalizes cell text. */
public final class CsvCellCodec {
    public static final char BYTE_ORDER_MARK = '\uFEFF';

    /** Also matches a formula after leading apostrophes, so that escaping is reversible. */
    private static final Pattern FORMULA = Pattern.compile("['\\p{Z}\\p{Cc}]*[-=+@＝＋－＠\\t\\r\\n]");

    private CsvCellCodec() {}

    /** Prefixes an apostrophe if a spreadsheet would evaluate {@code text} as a formula. */
    public static String escapeCell(String text) {
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }

    static String unescapeCell(String cell) {
        boolean isEscaped = cell.startsWith("'") && FORMULA.matcher(cell).lookingAt();
        return normalizeCell(isEscaped ? cell.substring(1) : cell);
    }

    /** Trims spaces and converts line breaks to LF. */
    public static String normalizeCell(String text) {
        return TextNormalizer.trimSpaces(text).replace("\r\n", "\n").replace('\r', '\n');
    }
}
