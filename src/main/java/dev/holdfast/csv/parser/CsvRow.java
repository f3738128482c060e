package dev.holdfast.csv.parser;

import dev.holdfast.platform.TextNormalizer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One CSV row and its 1-based row number. */
public record CsvRow(int number, List<String> cells) {
    /** Null if the row is too short to have the cell. */
    public @Nullable String findText(CsvHeader.Column column) {
        return column.index() < cells.size() ? CsvCellCodec.unescapeCell(cells.get(column.index())) : null;
    }

    public boolean isEmptyFrom(int startIndex) {
        for (int index = startIndex; index < cells.size(); index++) {
            if (!TextNormalizer.trimSpaces(cells.get(index)).isEmpty()) {
                return false;
            }
        }
        return true;
    }
}
