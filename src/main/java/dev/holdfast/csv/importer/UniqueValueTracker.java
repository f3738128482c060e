package dev.holdfast.csv.importer;

import dev.holdfast.catalog.ProductDetails;
import dev.holdfast.platform.error.ApiException;
import org.jspecify.annotations.Nullable;

/** Finds two rows of a file that give different products one barcode, or the same options in one group. */
final class UniqueValueTracker {
    private record Claim(int row, String subject, String content) implements ImportHandler.ImportItem {}

    private final DuplicateRowDetector claims = new DuplicateRowDetector();

    /** Synchronized, because a chunk that is retried can be planned beside its successor. */
    synchronized void claimValues(ProductRow row, ProductDetails details) {
        claimValue(row, "barcode", details.barcode());
        claimValue(row, "options", details.createVariantKey());
    }

    private void claimValue(ProductRow row, String field, @Nullable Object value) {
        DuplicateRowDetector.FirstOccurrence first = value == null
                ? null
                : claims.recordRow(row.row(), new Claim(row.row(), field + " " + value, row.subject()));
        if (first != null && !first.agrees()) {
            throw ApiException.invalid(field, "must differ from row " + first.row());
        }
    }
}
