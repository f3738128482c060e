package dev.holdfast.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Published within the transaction that creates or edits the products, once their rows are written. */
public record ProductsChangedEvent(List<Change> changes) {
    /** {@code before} is null for a new product. */
    public record Change(@Nullable VersionedProduct before, VersionedProduct after) {}
}
