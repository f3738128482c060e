package dev.holdfast.csv.importer;

import dev.holdfast.csv.ImportReport;
import dev.holdfast.csv.RowError;
import dev.holdfast.csv.mapping.MappedRow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The outcomes of the rows of one chunk. */
public final class ChunkResult {
    /** Lazy, because a report lists only its first changes. */
    private final List<Supplier<ImportReport.RowChange>> changes = new ArrayList<>();

    private final List<ImportReport.SkippedRow> skipped = new ArrayList<>();
    private final List<RowError> errors = new ArrayList<>();
    private final List<RowError> fatalErrors = new ArrayList<>();
    private final List<ImportReport.RowShortfall> shortfalls = new ArrayList<>();
    private int createdCount;
    private int unchangedCount;

    void addCreation(MappedRow row, Supplier<ImportReport.RowChange> change) {
        createdCount++;
        addChange(row, change);
    }

    void addChange(MappedRow row, Supplier<ImportReport.RowChange> change) {
        changes.add(change);
        addWarnings(row);
    }

    /** A row with a value that was not imported is listed as skipped, and is not counted as unchanged. */
    void addUnchangedRow(MappedRow row) {
        if (row.getWarnings().isEmpty()) {
            unchangedCount++;
        }
        addWarnings(row);
    }

    void addShortfall(ImportReport.RowShortfall shortfall) {
        shortfalls.add(shortfall);
    }

    void addSkippedRow(int row, String message) {
        skipped.add(new ImportReport.SkippedRow(row, message));
    }

    /** Errors reject one of Holdfast's own files during validation. Otherwise they skip only their row. */
    void addErrors(List<RowError> rowErrors) {
        errors.addAll(rowErrors);
        rowErrors.forEach(error -> addSkippedRow(error.row(), error.message()));
    }

    /** These reject a vendor's file too, because they are faults of the file or the request rather than of one product. */
    void addFatalErrors(List<RowError> rowErrors) {
        fatalErrors.addAll(rowErrors);
        addErrors(rowErrors);
    }

    private void addWarnings(MappedRow row) {
        row.getWarnings().forEach(warning -> addSkippedRow(row.getNumber(), warning));
    }

    ChunkResult merge(ChunkResult other) {
        changes.addAll(other.changes);
        skipped.addAll(other.skipped);
        errors.addAll(other.errors);
        fatalErrors.addAll(other.fatalErrors);
        shortfalls.addAll(other.shortfalls);
        createdCount += other.createdCount;
        unchangedCount += other.unchangedCount;
        return this;
    }

    public List<ImportReport.RowChange> listChanges() {
        return changes.stream().map(Supplier::get).toList();
    }

    public int getCreatedCount() {
        return createdCount;
    }

    public int getChangedCount() {
        return changes.size() - createdCount;
    }

    public List<ImportReport.SkippedRow> getSkippedRows() {
        return skipped;
    }

    List<RowError> getRejectingErrors(boolean isVendorFormat) {
        return isVendorFormat ? fatalErrors : errors;
    }

    public List<ImportReport.RowShortfall> getShortfalls() {
        return shortfalls;
    }

    public int getUnchangedCount() {
        return unchangedCount;
    }
}
