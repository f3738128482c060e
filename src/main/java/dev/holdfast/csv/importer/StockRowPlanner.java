package dev.holdfast.csv.importer;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.csv.ImportReport;
import dev.holdfast.inventory.StockLevel;
import dev.holdfast.inventory.StockQueryService;
import dev.holdfast.inventory.history.CountBaseline;
import dev.holdfast.inventory.history.StockOrigins;
import dev.holdfast.ledger.StockKey;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides what each row of one chunk does to its stock level, and records the outcome. */
final class StockRowPlanner {
    private static final StockQueryService.VersionedStockLevel EMPTY_LEVEL =
            new StockQueryService.VersionedStockLevel(StockLevel.EMPTY, 0, 0);

    /** What a row changes. A field that it leaves alone is null. */
    record StockUpdate(@Nullable Long onHand, @Nullable Long safetyStock) {}

    private final Map<StockKey, StockQueryService.VersionedStockLevel> storedLevels;
    private final CountBaseline baseline;
    private final StockOrigins origins;
    private final ChunkResult result;

    StockRowPlanner(
            Map<StockKey, StockQueryService.VersionedStockLevel> storedLevels,
            CountBaseline baseline,
            StockOrigins origins,
            ChunkResult result) {
        this.storedLevels = storedLevels;
        this.baseline = baseline;
        this.origins = origins;
        this.result = result;
    }

    static boolean changesSafetyStock(
            StockRow row, StockKey key, Map<StockKey, StockQueryService.VersionedStockLevel> storedLevels) {
        return row.safetyStock() != null
                && row.safetyStock()
                        != storedLevels.getOrDefault(key, EMPTY_LEVEL).safetyStock();
    }

    /** Throws {@link ApiException} if the level is not the one that the row expects. */
    StockUpdate planUpdate(StockRow row, StockKey key) {
        StockQueryService.VersionedStockLevel stored = storedLevels.getOrDefault(key, EMPTY_LEVEL);
        long storedOnHand = stored.level().getOnHand();
        long onHand = calculateOnHand(row, key, storedOnHand);
        var update = new StockUpdate(
                onHand == storedOnHand ? null : onHand,
                changesSafetyStock(row, key, storedLevels) ? row.safetyStock() : null);
        if (update.onHand() == null && update.safetyStock() == null) {
            result.addUnchangedRow(row.source());
        } else {
            result.addChange(
                    row.source(),
                    () -> new ImportReport.RowChange(
                            row.row(),
                            row.sku().text(),
                            row.location(),
                            toReportValues(update, storedOnHand, stored.safetyStock()),
                            toReportValues(update, onHand, requireNonNullElse(row.safetyStock(), 0L))));
        }
        long shortfall = stored.level().reserved() + stored.level().committed() - onHand;
        if (row.canSetOnHand() && shortfall > 0) {
            result.addShortfall(
                    new ImportReport.RowShortfall(row.row(), row.sku().text(), row.location(), shortfall));
        }
        return update;
    }

    private long calculateOnHand(StockRow row, StockKey key, long storedOnHand) {
        Long quantity = row.onHand();
        if (quantity == null) {
            return storedOnHand;
        }
        String ignoreReason = findIgnoreReason(row, key);
        if (ignoreReason == null) {
            return baseline.calculateOnHand(key, storedOnHand, quantity, row.expected());
        }
        if (quantity != storedOnHand) {
            row.source()
                    .addWarning("The quantity %d of %s is not imported, and %s keeps %d on hand. %s"
                            .formatted(quantity, row.sku().text(), row.location(), storedOnHand, ignoreReason));
        }
        return storedOnHand;
    }

    private @Nullable String findIgnoreReason(StockRow row, StockKey key) {
        if (row.type() == StockRow.QuantityType.UNEDITED) {
            return "The row was not edited, and the stock has changed since the export.";
        }
        String overlappingLocation = origins.findOverlappingLocation(key);
        if (overlappingLocation != null) {
            return "The product file has put the stock of all locations at " + overlappingLocation
                    + ". Transfer the units from there.";
        }
        return row.type() == StockRow.QuantityType.OPENING && origins.hasHistory(key)
                ? "The product has stock history, so only a new count changes its stock."
                : null;
    }

    private static Map<String, @Nullable Object> toReportValues(StockUpdate update, long onHand, long safetyStock) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        if (update.onHand() != null) {
            values.put("on_hand", onHand);
        }
        if (update.safetyStock() != null) {
            values.put("safety_stock", safetyStock);
        }
        return values;
    }
}
