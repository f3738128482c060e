package dev.holdfast.catalog.search;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.ibm.icu.text.Transliterator;
import dev.holdfast.platform.TextNormalizer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/** Search matches parts of words, because word indexes cannot split Korean, Chinese or Japanese text. */
public final class SearchTextNormalizer {
    /** Removes accents and unifies widths. It leaves the marks of other scripts, which distinguish letters there. Lazy, because ICU is slow to load. */
    private static final SingletonSupplier<Transliterator> FOLDING = SingletonSupplier.of(
            () -> Transliterator.getInstance("[^[:ascii:]]; NFKD; [\\u0300-\\u036f] Remove; NFC; Latin-ASCII"));

    private SearchTextNormalizer() {}

    /** The words without their punctuation, followed by that punctuation, for a query that has nothing else. */
    public static String createSearchText(String code, String name, @Nullable String barcode) {
        String text = foldText(code + " " + name + " " + requireNonNullElse(barcode, ""));
        var words = new StringBuilder(text.length() + 1);
        var punctuation = new StringBuilder();
        for (int index = 0; index < text.length(); index = text.offsetByCodePoints(index, 1)) {
            int codePoint = text.codePointAt(index);
            if (!isPunctuation(codePoint)) {
                words.appendCodePoint(codePoint);
            } else if (text.indexOf(codePoint) == index) {
                punctuation.appendCodePoint(codePoint);
            }
        }
        return words + " " + punctuation;
    }

    /** The distinct words of {@code query}, folded as search text is. */
    public static List<String> splitWords(@Nullable String query) {
        String text = foldText(requireNonNullElse(query, ""));
        String words = text.codePoints()
                .filter(codePoint -> !isPunctuation(codePoint))
                .mapToObj(Character::toString)
                .collect(joining());
        return Stream.of(StringUtils.tokenizeToStringArray(words.isBlank() ? text : words, " \t\r\n"))
                .distinct()
                .toList();
    }

    /** For {@code like}, with {@code !} as the escape character. */
    public static String createLikePattern(String word) {
        return "%" + word.replaceAll("[!%_]", "!$0") + "%";
    }

    private static String foldText(String text) {
        return TextNormalizer.foldCase(
                TextNormalizer.isAscii(text) ? text : FOLDING.obtain().transliterate(text));
    }

    /** A percent sign or an underscore is more likely part of a name or SKU than punctuation. */
    private static boolean isPunctuation(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONNECTOR_PUNCTUATION,
                    Character.DASH_PUNCTUATION,
                    Character.START_PUNCTUATION,
                    Character.END_PUNCTUATION,
                    Character.INITIAL_QUOTE_PUNCTUATION,
                    Character.FINAL_QUOTE_PUNCTUATION,
                    Character.OTHER_PUNCTUATION -> codePoint != '%' && codePoint != '_';
            default -> codePoint == '`';
        };
    }
}
