package dev.holdfast.csv.parser;

import dev.holdfast.platform.TextNormalizer;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Column titles. Matching ignores case and punctuation, so {@code On hand} equals {@code on_hand}. */
public final class CsvHeader {
    private static final Pattern PUNCTUATION = Pattern.compile("[\\h\\s_()-]");

    /** The title is the file's own spelling, for messages. */
    public record Column(int index, String title) {}

    private final int rowNumber;
    private final List<String> titles;
    private final List<String> keys;

    CsvHeader(int rowNumber, List<String> cells) {
        this.rowNumber = rowNumber;
        this.titles = cells.stream().map(TextNormalizer::trimSpaces).toList();
        this.keys = titles.stream().map(CsvHeader::normalizeTitle).toList();
    }

    public static String normalizeTitle(String title) {
        return PUNCTUATION
                .matcher(TextNormalizer.foldCase(TextNormalizer.convertFullWidthToAscii(title)))
                .replaceAll("");
    }

    public int getRowNumber() {
        return rowNumber;
    }

    public int getColumnCount() {
        return titles.size();
    }

    /** The columns that have a title. */
    public List<Column> listColumns() {
        return selectColumns(index -> !titles.get(index).isEmpty());
    }

    public boolean hasAnyColumn(List<String> aliases) {
        return !findColumns(aliases).isEmpty();
    }

    public List<Column> findColumns(List<String> aliases) {
        List<String> aliasKeys = aliases.stream().map(CsvHeader::normalizeTitle).toList();
        return selectColumns(index -> aliasKeys.contains(keys.get(index)));
    }

    private List<Column> selectColumns(IntPredicate isSelected) {
        return IntStream.range(0, titles.size())
                .filter(isSelected)
                .mapToObj(index -> new Column(index, titles.get(index)))
                .toList();
    }
}
