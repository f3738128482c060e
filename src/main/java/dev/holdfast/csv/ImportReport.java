package dev.holdfast.csv;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.holdfast.csv.importer.ChunkResult;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an import did, or would do. The counts are exact, and each list has the first {@value #MAX_LISTED_ROWS} entries. */
@Schema(name = "ImportReport")
public record ImportReport(
        @JsonUnwrapped ImportCounts counts, @JsonUnwrapped ImportDetails lists) {
    public static final int MAX_LISTED_ROWS = 1_000;

    /** {@code skippedCount} counts entries, including those for rows imported with one cell skipped. */
    public record ImportCounts(
            int rows, int created, int changed, int unchanged, int skippedCount, Integer shortfallCount) {
        /** A report that an earlier version stored has no shortfalls. */
        public ImportCounts {
            shortfallCount = requireNonNullElse(shortfallCount, 0);
        }
    }

    public record ImportDetails(
            List<RowChange> changes,
            List<SkippedRow> skipped,
            List<RowShortfall> shortfalls,
            List<String> ignoredColumns) {
        public ImportDetails {
            shortfalls = requireNonNullElse(shortfalls, List.of());
        }
    }

    /** A count that is {@code quantity} units below what orders hold at its location. */
    public record RowShortfall(int row, String sku, String location, long quantity) {}

    /** The columns that differ. A new product has no {@code before}. */
    public record RowChange(
            int row,
            String sku,
            @Nullable String location,
            @Nullable Map<String, @Nullable Object> before,
            Map<String, @Nullable Object> after) {}

    public record SkippedRow(int row, String message) {}

    public static ImportReport empty(List<String> ignoredColumns) {
        return new ImportReport(
                new ImportCounts(0, 0, 0, 0, 0, 0), new ImportDetails(List.of(), List.of(), List.of(), ignoredColumns));
    }

    public ImportReport plus(int rows, ChunkResult result) {

        return new ImportReport(
                new ImportCounts(
                        counts.rows + rows,
                        counts.created + result.getCreatedCount(),
                        counts.changed + result.getChangedCount(),
                        counts.unchanged + result.getUnchangedCount(),
                        counts.skippedCount + result.getSkippedRows().size(),
                        counts.shortfallCount + result.getShortfalls().size()),
                new ImportDetails(
                        lists.changes.size() == MAX_LISTED_ROWS
                                ? lists.changes
                                : appendUpToLimit(lists.changes, result.listChanges(), RowChange::row),
                        appendUpToLimit(lists.skipped, result.getSkippedRows(), SkippedRow::row),
                        appendUpToLimit(lists.shortfalls, result.getShortfalls(), RowShortfall::row),
                        lists.ignoredColumns));
    }

    public static <T> List<T> appendUpToLimit(List<T> existing, List<T> additional, ToIntFunction<T> row) {
        return additional.isEmpty() || existing.size() == MAX_LISTED_ROWS
                ? existing
                : Stream.concat(existing.stream(), additional.stream().sorted(Comparator.comparingInt(row)))
                        .limit(MAX_LISTED_ROWS)
                        .toList();
    }
}
