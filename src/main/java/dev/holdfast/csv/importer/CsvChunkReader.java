package dev.holdfast.csv.importer;

import dev.holdfast.csv.RowError;
import dev.holdfast.csv.mapping.ColumnMapping;
import dev.holdfast.csv.mapping.ImportField;
import dev.holdfast.csv.mapping.MappedRow;
import dev.holdfast.csv.parser.CsvDocument;
import dev.holdfast.csv.parser.CsvRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a document once, in chunks small enough to hold locks only briefly. */
final class CsvChunkReader<T extends ImportHandler.ImportItem> {

    /** {@code result} records the rows that produced no entry. Entry subjects are unique across all chunks. */
    record Chunk<T>(List<T> entries, ChunkResult result, int rows, int firstRow, int lastRow) {}

    private final CsvDocument document;
    private final ColumnMapping mapping;
    private final ImportHandler<T> handler;
    private final int maxRows;
    private final @Nullable DuplicateRowDetector duplicateDetector;
    private final List<CsvRow> rows = new ArrayList<>();
    private int charCount;
    private boolean hasFoundDuplicates;

    CsvChunkReader(
            CsvDocument document,
            ColumnMapping mapping,
            ImportHandler<T> handler,
            int maxRows,
            boolean mayHaveDuplicates) {
        this.maxRows = maxRows;
        this.duplicateDetector = mayHaveDuplicates ? new DuplicateRowDetector() : null;
        this.document = document;
        this.mapping = mapping;
        this.handler = handler;
    }

    /** Also reads rows up to {@code lastCommittedRow}, to detect duplicates. That row ends a chunk. */
    void forEachChunk(int lastCommittedRow, Consumer<Chunk<T>> action) throws IOException {
        document.forEachRow(row -> {
            rows.add(row);
            for (String cell : row.cells()) {
                charCount += cell.length() + 1;
            }
            if (rows.size() == maxRows || charCount >= ChunkSize.MAX_CHARS || row.number() == lastCommittedRow) {
                action.accept(buildChunk());
            }
        });
        if (!rows.isEmpty()) {
            action.accept(buildChunk());
        }
    }

    boolean hasFoundDuplicates() {
        return hasFoundDuplicates;
    }

    private Chunk<T> buildChunk() {
        Chunk<T> chunk = new Chunk<>(
                new ArrayList<>(),
                new ChunkResult(),
                rows.size(),
                rows.getFirst().number(),
                rows.getLast().number());
        for (CsvRow row : rows) {
            if (row.isEmptyFrom(document.getHeader().getColumnCount())) {
                mapping.mapRow(row).forEach(mappedRow -> parseRow(mappedRow, chunk));
            } else {
                chunk.result()
                        .addFatalErrors(
                                List.of(
                                        new RowError(
                                                row.number(),
                                                null,
                                                "The row has more cells than the header. Quote any cell that contains the separator.")));
            }
        }
        rows.clear();
        charCount = 0;
        return chunk;
    }

    private void parseRow(MappedRow row, Chunk<T> chunk) {
        T entry = handler.parseRow(row, chunk.result());
        if (entry == null) {
            return;
        }
        DuplicateRowDetector.FirstOccurrence first =
                duplicateDetector == null ? null : duplicateDetector.recordRow(row.getNumber(), entry);
        hasFoundDuplicates |= first != null;
        if (first == null) {
            chunk.entries().add(entry);
        } else if (first.agrees() && row.getErrors().isEmpty()) {
            chunk.result().addUnchangedRow(row);
        } else {
            chunk.result().addErrors(row.getErrors());
            chunk.result()
                    .addErrors(List.of(new RowError(
                            row.getNumber(),
                            mapping.getTitle(ImportField.SKU),
                            "This row and row " + first.row() + " have the same SKU, and disagree. Remove one.")));
        }
    }
}
