package dev.holdfast.csv.importer;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.catalog.Sku;
import dev.holdfast.csv.ProductField;
import dev.holdfast.csv.mapping.MappedRow;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A parsed row of a product file.
 *
 * @param values an empty one clears its field, and a field that has none stays as it is
 * @param stock imported only if the product is new
 * @param expectedVersion the product's version when the file was exported
 */
record ProductRow(
        MappedRow source,
        Sku sku,
        Map<ProductField, Optional<Object>> values,
        @Nullable Long stock,
        @Nullable Long expectedVersion)
        implements ImportHandler.ImportItem {
    int row() {
        return source.getNumber();
    }

    long firstStock() {
        return requireNonNullElse(stock, 0L);
    }

    @Override
    public String subject() {
        return sku.toKey();
    }

    @Override
    public String content() {
        return values + " " + firstStock();
    }
}
