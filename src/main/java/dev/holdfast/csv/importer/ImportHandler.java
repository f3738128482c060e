package dev.holdfast.csv.importer;

import dev.holdfast.csv.mapping.MappedRow;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The logic specific to one import type. An instance handles one upload. */
public interface ImportHandler<T extends ImportHandler.ImportItem> {
    /** One parsed row. */
    interface ImportItem {
        /** The key for duplicate detection. */
        String subject();

        /** Equal for two rows with the same subject and the same values. */
        String content();
    }

    /** Returns null for a skipped row and records it in {@code result}. */
    @Nullable
    T parseRow(MappedRow row, ChunkResult result);

    /** Returns the result that committing {@code entries} would have, without writing. */
    ChunkResult previewChunk(List<T> entries);

    /** Returns at least the errors that committing {@code entries} would have, without writing. */
    ChunkResult validateChunk(List<T> entries);

    /** Does the reads that need no lock, while the previous chunk may still be committing. */
    PreparedChunk prepareChunk(List<T> entries);

    interface PreparedChunk {
        /**
         * Makes the changes in one transaction.
         *
         * @param handOff lets the next chunk's transaction start. Run it once this one has its locks and ids, unless the next must see its changes.
         * @param beforeCommit the last step of the transaction
         */
        ChunkResult commit(Runnable handOff, Consumer<ChunkResult> beforeCommit);
    }
}
