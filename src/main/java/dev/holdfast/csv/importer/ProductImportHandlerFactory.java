package dev.holdfast.csv.importer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.holdfast.catalog.ProductJdbcRepository;
import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.catalog.ProductReferenceResolver;
import dev.holdfast.catalog.Sku;
import dev.holdfast.catalog.VersionedProduct;
import dev.holdfast.catalog.category.CategoryPathResolver;
import dev.holdfast.catalog.category.CategoryService;
import dev.holdfast.catalog.group.ProductGroupService;
import dev.holdfast.csv.CsvImportService;
import dev.holdfast.csv.importer.ProductChunkPlanner.ChangedRow;
import dev.holdfast.csv.importer.ProductChunkPlanner.Plan;
import dev.holdfast.csv.mapping.ColumnMapping;
import dev.holdfast.csv.mapping.ImportField;
import dev.holdfast.csv.mapping.MappedRow;
import dev.holdfast.csv.parser.CsvDocument;
import dev.holdfast.inventory.InventoryService;
import dev.holdfast.inventory.StockQueryService;
import dev.holdfast.inventory.history.StockOrigins;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.ledger.MovementSource;
import dev.holdfast.platform.LocalizedNumberParser;
import dev.holdfast.platform.ShopCurrency;
import dev.holdfast.platform.security.Caller;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Creates and edits products by their SKUs. */
@Component
public class ProductImportHandlerFactory {
    private final ProductJdbcRepository products;
    private final ProductReferenceResolver references;
    private final CategoryService categories;
    private final ProductGroupService groups;
    private final InventoryService inventory;
    private final LocationService locations;
    private final TransactionTemplate transaction;
    private final LocalizedNumberParser numbers;
    private final ProductLookupRepository productLookup;
    private final StockQueryService levels;

    ProductImportHandlerFactory(
            ProductJdbcRepository products,
            ProductReferenceResolver references,
            CategoryService categories,
            ProductGroupService groups,
            InventoryService inventory,
            LocationService locations,
            TransactionTemplate transaction,
            ShopCurrency currency,
            ProductLookupRepository productLookup,
            StockQueryService levels) {
        this.levels = levels;
        this.productLookup = productLookup;
        this.products = products;
        this.references = references;
        this.categories = categories;
        this.groups = groups;
        this.inventory = inventory;
        this.locations = locations;
        this.transaction = transaction;
        this.numbers = new LocalizedNumberParser(currency.getCode());
    }

    public ImportHandler<?> createHandler(CsvDocument document, ColumnMapping mapping, CsvImportService.Request request)
            throws IOException {
        String location = locations.resolveCode(request.location());
        return new ProductImportHandler(
                new ProductRowParser(
                        document,
                        mapping,
                        numbers,
                        location != null || locations.listLocations().size() == 1),
                requireNonNullElse(location, LocationService.MAIN),
                request.caller());
    }

    private final class ProductImportHandler implements ImportHandler<ProductRow> {
        private final ProductRowParser rowParser;
        private final String location;
        private final Caller caller;
        private final ProductChunkPlanner planner;

        ProductImportHandler(ProductRowParser rowParser, String location, Caller caller) {
            this.rowParser = rowParser;
            this.location = location;
            this.caller = caller;
            this.planner = new ProductChunkPlanner(references, productLookup, caller);
        }

        @Override
        public @Nullable ProductRow parseRow(MappedRow row, ChunkResult result) {
            return rowParser.parseRow(row, result);
        }

        @Override
        public ChunkResult validateChunk(List<ProductRow> entries) {
            return createReadOnlyPlan(entries, products.findBySkus(getSkus(entries)))
                    .result();
        }

        @Override
        public ChunkResult previewChunk(List<ProductRow> entries) {
            Map<String, VersionedProduct> current = products.findBySkus(getSkus(entries));
            return reportOutcomes(createReadOnlyPlan(entries, current), current);
        }

        @Override
        public PreparedChunk prepareChunk(List<ProductRow> entries) {
            return (handOff, beforeCommit) -> commitChunk(entries, handOff, beforeCommit);
        }

        private ChunkResult commitChunk(
                List<ProductRow> entries, Runnable handOff, Consumer<ChunkResult> beforeCommit) {
            return requireNonNull(transaction.execute(status -> {
                Map<String, VersionedProduct> current = products.lockBySkus(getSkus(entries));
                CategoryPathResolver paths = categories.createPathResolver();
                Plan plan = planner.createPlan(entries, current, paths, paths::findOrCreate);
                groups.createGroups(plan.newGroups());
                // Category names have no unique key, so a chunk that cannot see a new category would create it again.
                Map<String, VersionedProduct> newProducts = products.saveAll(
                        plan.changedRows().stream().map(ChangedRow::upsert).toList(),
                        paths.hasCreatedCategories() ? () -> {} : handOff);
                List<InventoryService.InitialStock> initialStock = new ArrayList<>();
                for (ProductRow entry : entries) {
                    VersionedProduct product = newProducts.get(entry.sku().text());
                    if (product != null) {
                        initialStock.add(new InventoryService.InitialStock(product, entry.firstStock()));
                    }
                }
                if (!initialStock.isEmpty()) {
                    inventory.receiveInitialStock(
                            initialStock,
                            location,
                            new MovementSource(
                                    caller.actor(),
                                    null,
                                    rowParser.getStockField() == ImportField.TOTAL_STOCK
                                            ? StockOrigins.TOTAL_STOCK_NOTE
                                            : InventoryService.FIRST_STOCK_NOTE));
                }
                ChunkResult result = reportOutcomes(plan, current);
                beforeCommit.accept(result);
                return result;
            }));
        }

        private Plan createReadOnlyPlan(List<ProductRow> entries, Map<String, VersionedProduct> current) {
            return planner.createPlan(
                    entries,
                    current,
                    categories.createPathResolver(),
                    path -> CategoryPathResolver.splitPath(path).size());
        }

        private ChunkResult reportOutcomes(Plan plan, Map<String, VersionedProduct> current) {
            warnOfIgnoredStock(Stream.concat(
                            plan.changedRows().stream().map(ChangedRow::row), plan.unchangedRows().stream())
                    .filter(entry -> entry.stock() != null && current.containsKey(entry.subject()))
                    .collect(toMap(
                            entry ->
                                    requireNonNull(current.get(entry.subject())).id(),
                            entry -> entry)));
            for (ChangedRow changed : plan.changedRows()) {
                if (changed.upsert().current() == null) {
                    plan.result().addCreation(changed.row().source(), changed.diff()::toRowChange);
                } else {
                    plan.result().addChange(changed.row().source(), changed.diff()::toRowChange);
                }
            }
            plan.unchangedRows().forEach(entry -> plan.result().addUnchangedRow(entry.source()));
            return plan.result();
        }

        private void warnOfIgnoredStock(Map<Long, ProductRow> rowsByProductId) {
            if (rowsByProductId.isEmpty()) {
                return;
            }
            Map<Long, Long> onHandByProductId = new HashMap<>();
            levels.getVersionedLevels(rowsByProductId.keySet())
                    .forEach((key, stored) -> onHandByProductId.merge(
                            key.productId(), stored.level().getOnHand(), Long::sum));
            rowsByProductId.forEach((productId, entry) -> {
                long onHand = onHandByProductId.getOrDefault(productId, 0L);
                if (onHand != entry.firstStock()) {
                    entry.source()
                            .addWarning(
                                    "%s is %d, and is not imported, because the product exists and has %d on hand. Use a stock file to count it."
                                            .formatted(
                                                    entry.source().getTitle(rowParser.getStockField()),
                                                    entry.firstStock(),
                                                    onHand));
                }
            });
        }
    }

    private static List<Sku> getSkus(List<ProductRow> entries) {
        return entries.stream().map(ProductRow::sku).toList();
    }
}
