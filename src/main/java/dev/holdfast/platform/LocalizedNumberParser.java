package dev.holdfast.platform;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.holdfast.platform.error.ApiException;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads numbers as people in any country type them, and rejects one that could mean two things. */
public final class LocalizedNumberParser {
    private static final int MAX_CHARS = 40;
    private static final int MAX_PLAIN_CHARS = 12;
    private static final Pattern AMBIGUOUS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");

    /**
     * Groups are of three digits, or of two as in India. A decimal mark is not the one between the groups. An exponent
     * is below 10, since a spreadsheet has rounded what it shows as {@code 1.23E+11}.
     */
    private static final Pattern NUMBER =
            Pattern.compile("(?<sign>[-+]?)(?<whole>\\d*|[1-9]\\d{0,2}(?<gap>[.,'’\\h])(?:\\d{2,3}\\k<gap>)*\\d{3})"
                    + "(?:(?!\\k<gap>)[.,](?<fraction>\\d+))?(?<exponent>[eE][-+]?0?\\d)?");

    private static final Pattern NOT_A_DIGIT = Pattern.compile("\\D");

    private final String moneyExpectation;
    private final int decimals;
    private final Pattern currencySign;

    public LocalizedNumberParser(String currencyCode) {
        Currency currency = Currency.getInstance(currencyCode);
        String symbol = currency.getSymbol(Locale.US);
        // People in Canada write $ for CA$.
        String signs = Stream.of(currencyCode, symbol, symbol.replaceFirst("^[A-Z]+(?=\\p{Sc})", ""))
                .map(Pattern::quote)
                .collect(joining("|"));

        this.decimals = countDecimals(currency);
        this.moneyExpectation =
                "must be an amount in the currency " + currencyCode + ", with at most " + decimals + " decimals";
        this.currencySign = Pattern.compile("^(?:" + signs + ")|(?:" + signs + ")$");
    }

    public static long parseWholeNumber(String text) {
        return parseScaledNumber(text, 0, "must be a whole number");
    }

    /** From major units to minor ones. */
    public long parseMoney(String text) {
        String number = isPlainNumber(text)
                ? text
                : TextNormalizer.trimSpaces(currencySign.matcher(text).replaceFirst(""));
        return parseScaledNumber(number, decimals, moneyExpectation);
    }

    public BigDecimal toMajorUnits(long minorUnits) {
        return BigDecimal.valueOf(minorUnits, decimals);
    }

    public static BigDecimal toMajorUnits(long minorUnits, String currencyCode) {
        return BigDecimal.valueOf(minorUnits, countDecimals(Currency.getInstance(currencyCode)));
    }

    private static int countDecimals(Currency currency) {
        return Math.max(currency.getDefaultFractionDigits(), 0);
    }

    private static long parseScaledNumber(String input, int decimals, String expectation) {
        if (isPlainNumber(input)) {
            BigDecimal plain = new BigDecimal(input);
            if (plain.scale() <= decimals) {
                return plain.movePointRight(decimals).longValueExact();
            }
        }
        String text = TextNormalizer.convertFullWidthToAscii(input);
        // Where money has three decimals, 1.250 is how it is written.
        if (AMBIGUOUS.matcher(text).matches() && !(decimals == 3 && text.contains("."))) {
            throw ApiException.invalid(
                    "number",
                    "is ambiguous: the mark in " + text
                            + " may separate thousands or decimals. Write it with no thousands separator, and not with three decimals");
        }
        Matcher number = NUMBER.matcher(text);
        if (text.length() > MAX_CHARS
                || !number.matches()
                || (number.group("whole").isEmpty() && number.group("fraction") == null)) {
            throw createParseError(text, expectation);
        }
        try {
            return new BigDecimal(number.group("sign")
                            + NOT_A_DIGIT.matcher(number.group("whole")).replaceAll("")
                            + "." + requireNonNullElse(number.group("fraction"), "0")
                            + requireNonNullElse(number.group("exponent"), ""))
                    .movePointRight(decimals)
                    .longValueExact();
        } catch (ArithmeticException e) {
            throw createParseError(text, expectation);
        }
    }

    /** Digits with at most two decimals after a point: the usual form, which is never ambiguous and needs no normalization. */
    private static boolean isPlainNumber(String text) {
        int length = text.length();
        int pointIndex = text.indexOf('.');
        if (length == 0
                || length > MAX_PLAIN_CHARS
                || (pointIndex >= 0 && (pointIndex == length - 1 || pointIndex < length - 3))) {
            return false;
        }
        for (int index = 0; index < length; index++) {
            if (index != pointIndex && (text.charAt(index) < '0' || text.charAt(index) > '9')) {
                return false;
            }
        }
        return true;
    }

    private static ApiException createParseError(String text, String expectation) {
        return ApiException.invalid("number", expectation + ", not " + TextNormalizer.abbreviate(text));
    }
}
