package dev.holdfast.csv.importer;

import dev.holdfast.catalog.Sku;
import dev.holdfast.csv.mapping.MappedRow;
import org.jspecify.annotations.Nullable;

/** A parsed row of a stock file. {@code onHand} is null if the row has no quantity. */
record StockRow(
        MappedRow source,
        Sku sku,
        String location,
        QuantityType type,
        @Nullable Long onHand,
        @Nullable Long expected,
        @Nullable Long safetyStock)
        implements ImportHandler.ImportItem {
    enum QuantityType {
        /** Sets the level. */
        COUNT,
        /** Another system's level, which sets that of a product without stock history. */
        OPENING,
        /** An exported level that nobody has edited, which never sets the level. */
        UNEDITED
    }

    int row() {
        return source.getNumber();
    }

    boolean canSetOnHand() {
        return onHand != null && type != QuantityType.UNEDITED;
    }

    @Override
    public String subject() {
        return location + "/" + sku.toKey();
    }

    @Override
    public String content() {
        return (canSetOnHand() ? onHand + " " + expected : "") + " " + safetyStock;
    }
}
