package dev.holdfast.platform;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How typed codes and search words are compared. It is done here so that every database agrees. */
public final class TextNormalizer {
    private static final int MAX_ABBREVIATED_CHARS = 60;
    private static final Pattern FULL_WIDTH = Pattern.compile("[！-～]");

    private TextNormalizer() {}

    /** Without surrounding spaces, the no-break ones that spreadsheets leave included. */
    public static String trimSpaces(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** The same for any two texts that differ only in letter case, surrounding spaces or Unicode composition. */
    public static String foldCase(String text) {
        if (isAscii(text)) {
            return trimSpaces(text).toLowerCase(Locale.ROOT);
        }
        // Lower-casing turns a final sigma into another letter than the same sigma inside a word.
        String caseless = trimSpaces(text)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT)
                .replace('ς', 'σ');
        return Normalizer.normalize(caseless, Normalizer.Form.NFC);
    }

    /** With ASCII for the full-width digits and signs that East Asian keyboards type. */
    public static String convertFullWidthToAscii(String text) {
        return isAscii(text)
                ? text
                : FULL_WIDTH
                        .matcher(text)
                        .replaceAll(wide ->
                                Matcher.quoteReplacement(Normalizer.normalize(wide.group(), Normalizer.Form.NFKC)));
    }

    /** Short enough to quote in a message. */
    public static String abbreviate(String text) {
        return text.codePointCount(0, text.length()) <= MAX_ABBREVIATED_CHARS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_ABBREVIATED_CHARS)) + "…";
    }

    /** ASCII text needs no Unicode normalization, which is a large part of the cost of an imported row. */
    public static boolean isAscii(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) >= 0x80) {
                return false;
            }
        }
        return true;
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }
}
