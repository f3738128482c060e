package dev.holdfast.csv.importer;

import dev.holdfast.csv.ImportReport;
import dev.holdfast.csv.RowError;
import dev.holdfast.csv.importer.CsvChunkReader.Chunk;
import dev.holdfast.csv.importer.ImportProgressRepository.Progress;
import dev.holdfast.csv.mapping.ColumnMapping;
import dev.holdfast.csv.parser.CsvDocument;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.jdbc.SqlErrorCategory;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.dao.DuplicateKeyException;

/**
 * Validates a whole document, then commits it chunk by chunk. Duplicate requests on other instances need no lease,
 * since each chunk commits with a compare-and-set of the progress row.
 */
public final class ImportExecution<T extends ImportHandler.ImportItem> {
    private static final int MAX_ATTEMPTS = 4;

    /** How long a chunk keeps its locks while it waits for the previous one, which may need one of them. */
    private static final Duration OVERLAP_TIMEOUT = Duration.ofMillis(250);

    private final CsvDocument document;
    private final ColumnMapping mapping;
    private final ImportHandler<T> handler;
    private final ImportProgressRepository progressRepository;
    private final IdempotencyKey key;
    private final int maxChunkRows;
    private final ImportReport emptyReport;
    private volatile Progress progress;
    private List<RowError> listedErrors = List.of();
    private int errorCount;
    private boolean mayHaveDuplicates = true;

    public ImportExecution(
            CsvDocument document,
            ColumnMapping mapping,
            ImportHandler<T> handler,
            ImportProgressRepository progressRepository,
            IdempotencyKey key,
            int locationCount) {
        this.maxChunkRows = ChunkSize.calculateMaxRows(mapping.getMappedRowCount(), locationCount);
        this.document = document;
        this.mapping = mapping;
        this.handler = handler;
        this.progressRepository = progressRepository;
        this.key = key;
        this.emptyReport = ImportReport.empty(mapping.getIgnoredTitles());
        this.progress = new Progress(0, emptyReport);
    }

    /** Writes nothing. Rejects a file with invalid rows. */
    public ImportReport preview() throws IOException {
        validateDocument(chunk -> {
            ChunkResult result = handler.previewChunk(chunk.entries()).merge(chunk.result());
            progress = getProgressAfter(chunk, result);
            return result;
        });
        return progress.report();
    }

    private void validateDocument(Function<Chunk<T>, ChunkResult> validator) throws IOException {
        var reader = new CsvChunkReader<>(document, mapping, handler, maxChunkRows, true);
        try (var pipeline = new ChunkPipeline()) {
            reader.forEachChunk(
                    0,
                    chunk -> pipeline.submitStep(step -> {
                        step.awaitPredecessor();
                        List<RowError> errors = validator.apply(chunk).getRejectingErrors(mapping.isVendorFormat());
                        errorCount += errors.size();
                        listedErrors = ImportReport.appendUpToLimit(listedErrors, errors, RowError::row);
                    }));
        }
        mayHaveDuplicates = reader.hasFoundDuplicates();
        if (errorCount > 0) {
            throw RowError.createException(listedErrors, errorCount);
        }
    }

    /** A started import is not validated again: a rejection would misreport its committed chunks. */
    public ImportReport commit() throws IOException {
        if (progressRepository.findProgress(key).isEmpty()) {
            validateDocument(chunk -> handler.validateChunk(chunk.entries()).merge(chunk.result()));
            insertInitialProgress();
        }
        progress = progressRepository.findProgress(key).orElseThrow();
        int resumedRow = progress.lastRow();
        try (var pipeline = new ChunkPipeline()) {
            new CsvChunkReader<>(document, mapping, handler, maxChunkRows, mayHaveDuplicates)
                    .forEachChunk(resumedRow, chunk -> {
                        if (chunk.lastRow() > resumedRow) {
                            pipeline.submitStep(step -> commitChunk(chunk, step));
                        }
                    });
        }
        advanceToRow(progress.asFinished().lastRow(), () -> {
            progressRepository.updateProgress(key, progress, progress.asFinished());
            return progress.asFinished();
        });
        return progress.report();
    }

    private void insertInitialProgress() {
        try {
            progressRepository.insertProgress(key, emptyReport);
        } catch (DuplicateKeyException e) {
            // A duplicate request inserted the row first. Continue from its progress.
            if (progressRepository.findProgress(key).isEmpty()) {
                throw e;
            }
        }
    }

    /** The first attempt overlaps the transaction of the previous chunk, and commits after it. Any other follows it. */
    private void commitChunk(Chunk<T> chunk, PipelineStep step) {
        if (progress.lastRow() >= chunk.lastRow()) {
            return;
        }
        ImportHandler.PreparedChunk prepared = handler.prepareChunk(chunk.entries());
        step.awaitHandoff();
        try {
            ChunkResult committed = prepared.commit(step::handOff, result -> {
                if (!step.awaitPredecessor(OVERLAP_TIMEOUT) || progress.lastRow() >= chunk.lastRow()) {
                    throw new ImportProgressRepository.ConcurrentImportException();
                }
                saveProgress(chunk, result);
            });
            progress = getProgressAfter(chunk, committed);
        } catch (RuntimeException e) {
            step.revokeHandoff();
            step.awaitPredecessor();
            recoverProgress(e, 1);
            advanceToRow(
                    chunk.lastRow(),
                    () -> getProgressAfter(chunk, prepared.commit(() -> {}, result -> saveProgress(chunk, result))));
        }
    }

    private void saveProgress(Chunk<T> chunk, ChunkResult result) {
        if (progress.lastRow() >= chunk.firstRow()) {
            // Its chunks have another size, because it started when the shop had another number of locations.
            throw ApiException.busy("A duplicate of this import has committed part of a chunk.");
        }
        progressRepository.updateProgress(key, progress, getProgressAfter(chunk, result.merge(chunk.result())));
    }

    private Progress getProgressAfter(Chunk<T> chunk, ChunkResult result) {
        return new Progress(chunk.lastRow(), progress.report().plus(chunk.rows(), result));
    }

    /** Runs {@code step}, unless a duplicate request has already committed {@code row}. */
    private void advanceToRow(int row, Supplier<Progress> step) {
        for (int attempt = 1; progress.lastRow() < row; attempt++) {
            try {
                progress = step.get();
            } catch (RuntimeException e) {
                recoverProgress(e, attempt);
            }
        }
    }

    /** Throws {@code failure} unless another attempt can succeed. */
    private void recoverProgress(RuntimeException failure, int attempt) {
        SqlErrorCategory category = SqlErrorCategory.of(failure);
        boolean isContention = category == SqlErrorCategory.CONFLICT || category == SqlErrorCategory.LOCK_TIMEOUT;
        if (!(failure instanceof ImportProgressRepository.ConcurrentImportException)
                && (!isContention || attempt >= MAX_ATTEMPTS)) {
            throw failure;
        }
        progress = progressRepository.findProgress(key).orElseThrow();
    }
}
