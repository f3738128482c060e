package dev.holdfast.csv.importer;

import static java.util.stream.Collectors.toSet;

import dev.holdfast.audit.AuditAction;
import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.catalog.ProductSaleData;
import dev.holdfast.csv.CsvImportService;
import dev.holdfast.csv.mapping.ColumnMapping;
import dev.holdfast.csv.mapping.ImportField;
import dev.holdfast.csv.mapping.MappedRow;
import dev.holdfast.inventory.DriftRepair;
import dev.holdfast.inventory.InventoryUnitOfWork;
import dev.holdfast.inventory.StockChangeExecutor;
import dev.holdfast.inventory.StockQueryService;
import dev.holdfast.inventory.history.CountBaseline;
import dev.holdfast.inventory.history.StockHistoryService;
import dev.holdfast.inventory.history.StockOrigins;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.ledger.MovementSource;
import dev.holdfast.ledger.StockKey;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Applies each row as a stock count, with the same locking and transaction as a sale. */
@Component
public class StockImportHandlerFactory {
    private final StockChangeExecutor executor;
    private final StockQueryService levels;
    private final ProductLookupRepository products;
    private final LocationService locations;
    private final DriftRepair driftRepair;
    private final StockHistoryService history;

    StockImportHandlerFactory(
            StockChangeExecutor executor,
            StockQueryService levels,
            ProductLookupRepository products,
            LocationService locations,
            DriftRepair driftRepair,
            StockHistoryService history) {
        this.history = history;
        this.driftRepair = driftRepair;
        this.executor = executor;
        this.levels = levels;
        this.products = products;
        this.locations = locations;
    }

    public ImportHandler<?> createHandler(ColumnMapping mapping, CsvImportService.Request request) {
        return new StockImportHandler(mapping, request);
    }

    private final class StockImportHandler implements ImportHandler<StockRow> {
        private final StockRowParser rowParser;
        private final CsvImportService.Request request;
        private final boolean checksOrigins;
        private final StockKeyResolver keys;
        private final ImportDriftCheck driftCheck = new ImportDriftCheck(driftRepair);

        StockImportHandler(ColumnMapping mapping, CsvImportService.Request request) {
            this.rowParser = new StockRowParser(mapping, locations.listLocations(), request.location());
            this.request = request;
            this.keys = new StockKeyResolver(products, request.skipUnknownSkus());
            this.checksOrigins = mapping.hasLocationColumns()
                    || Stream.of(ImportField.HANDLE, ImportField.CURRENT_ON_HAND, ImportField.AVAILABLE)
                            .anyMatch(mapping::hasField);
        }

        @Override
        public @Nullable StockRow parseRow(MappedRow row, ChunkResult result) {
            return rowParser.parseRow(row, result);
        }

        /** Reads no stock: a level can make a row skipped, but never invalid. */
        @Override
        public ChunkResult validateChunk(List<StockRow> rows) {
            var _ = history.resolveTime("countedAt", request.countedAt());
            var result = new ChunkResult();
            keys.validateKeys(rows, result).forEach((key, row) -> {
                if (row.canSetOnHand()) {
                    driftCheck.addProduct(key.productId());
                }
            });
            return result;
        }

        @Override
        public ChunkResult previewChunk(List<StockRow> rows) {
            var result = new ChunkResult();
            Map<StockKey, StockRow> rowsByKey = keys.resolveKeys(rows, result);
            Set<Long> productIds = getProductIds(rowsByKey.keySet().stream());
            return result.merge(planUpdates(
                    rowsByKey,
                    productIds,
                    products.findByIds(productIds)::get,
                    levels.getVersionedLevels(productIds),
                    null));
        }

        @Override
        public PreparedChunk prepareChunk(List<StockRow> rows) {
            var unknownRows = new ChunkResult();
            Map<StockKey, StockRow> rowsByKey = keys.resolveKeys(rows, unknownRows);
            var unlockedLevels = rows.stream().allMatch(StockRow::canSetOnHand)
                    ? Map.<StockKey, StockQueryService.VersionedStockLevel>of()
                    : levels.getVersionedLevels(getProductIds(rowsByKey.keySet().stream()));
            // Only these need their lock. In an export that was imported again, they are few.
            Set<Long> productIds = getProductIds(rowsByKey.entrySet().stream()
                    .filter(entry -> entry.getValue().canSetOnHand()
                            || StockRowPlanner.changesSafetyStock(entry.getValue(), entry.getKey(), unlockedLevels))
                    .map(Map.Entry::getKey));
            driftCheck.repairProducts(productIds);
            return (handOff, beforeCommit) -> executor.executeAll(
                    AuditAction.STOCK_IMPORTED,
                    productIds,
                    stock -> {
                        handOff.run();
                        var storedLevels = new HashMap<>(unlockedLevels);
                        storedLevels.putAll(StockQueryService.indexLevels(productIds.stream()
                                .flatMap(id -> stock.getRows(id).stream())
                                .toList()));
                        return planUpdates(rowsByKey, productIds, stock::findProduct, storedLevels, stock)
                                .merge(unknownRows);
                    },
                    beforeCommit);
        }

        /** {@code findProduct} returns null for a product that no row changes. A null {@code stock} is a preview. */
        private ChunkResult planUpdates(
                Map<StockKey, StockRow> rowsByKey,
                Set<Long> productIds,
                Function<Long, @Nullable ProductSaleData> findProduct,
                Map<StockKey, StockQueryService.VersionedStockLevel> storedLevels,
                @Nullable InventoryUnitOfWork stock) {
            var result = new ChunkResult();
            CountBaseline baseline = history.loadCountBaseline(productIds, request.countedAt());
            var planner = new StockRowPlanner(
                    storedLevels,
                    baseline,
                    checksOrigins ? history.loadOrigins(productIds) : StockOrigins.NONE,
                    result);
            rowsByKey.forEach((key, row) -> {
                try {
                    ProductSaleData product = findProduct.apply(key.productId());
                    if (product != null
                            && !TextNormalizer.foldCase(product.sku())
                                    .equals(row.sku().toKey())) {
                        result.addSkippedRow(
                                row.row(),
                                row.sku().text() + " was renamed during the import, so the row is not imported.");
                        return;
                    }
                    if (product != null && (row.canSetOnHand() || row.safetyStock() != null)) {
                        StockChangeExecutor.requireOwnStock(product);
                    }
                    StockRowPlanner.StockUpdate update = planner.planUpdate(row, key);
                    if (stock != null && update.onHand() != null) {
                        String note = row.type() == StockRow.QuantityType.OPENING
                                ? StockOrigins.OPENING_COUNT_NOTE
                                : "Import";
                        stock.countStock(
                                key.productId(),
                                key.location(),
                                update.onHand(),
                                baseline.countedAt(),
                                new MovementSource(request.caller().actor(), null, note));
                    }
                    if (stock != null && update.safetyStock() != null) {
                        stock.setSafetyStock(key.productId(), key.location(), update.safetyStock());
                    }
                } catch (ApiException rejection) {
                    result.addSkippedRow(row.row(), rejection.getDetail());
                }
            });
            return result;
        }
    }

    private static Set<Long> getProductIds(Stream<StockKey> keys) {
        return keys.map(StockKey::productId).collect(toSet());
    }
}
