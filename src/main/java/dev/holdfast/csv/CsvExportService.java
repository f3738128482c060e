package dev.holdfast.csv;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.holdfast.catalog.ProductJdbcRepository;
import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.catalog.ProductSaleData;
import dev.holdfast.catalog.VersionedProduct;
import dev.holdfast.catalog.category.CategoryPathResolver;
import dev.holdfast.catalog.category.CategoryService;
import dev.holdfast.csv.exporter.CsvExportWriter;
import dev.holdfast.csv.exporter.CsvExportWriter.CsvOutputRow;
import dev.holdfast.csv.exporter.OrderExportFactory;
import dev.holdfast.csv.exporter.StockPlanningExportFactory;
import dev.holdfast.csv.mapping.ImportField;
import dev.holdfast.inventory.StockQueryService;
import dev.holdfast.inventory.StockView;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.ledger.LedgerEntryView;
import dev.holdfast.ledger.LedgerRepository;
import dev.holdfast.platform.LocalizedNumberParser;
import dev.holdfast.platform.ShopCurrency;
import dev.holdfast.platform.jdbc.pool.ReadReplica;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The columns of each export. Amounts are in major units. */
@Service
public class CsvExportService {
    public enum ExportType {
        STOCK,
        PRODUCTS,
        LEDGER,
        ORDERS,
        PAYMENTS,
        REFUNDS,
        SHIPMENTS,
        INCOMING_STOCK,
        STOCK_VALUATION;

        boolean isHistory() {
            return this != STOCK && this != PRODUCTS && this != INCOMING_STOCK;
        }
    }

    /** From inclusive, to exclusive. */
    public record TimeRange(
            @Nullable Instant from, @Nullable Instant to) {
        static final TimeRange UNBOUNDED = new TimeRange(null, null);
    }

    private final ConcurrencyLimiter exportLimiter = new ConcurrencyLimiter(8, "Too many exports are running.");
    private final StockQueryService levels;
    private final ProductJdbcRepository products;
    private final ProductLookupRepository productLookup;
    private final CategoryService categories;
    private final LedgerRepository ledger;
    private final OrderExportFactory orderExports;
    private final StockPlanningExportFactory planningExports;
    private final LocalizedNumberParser numbers;
    private final ReadReplica replica;

    CsvExportService(
            StockQueryService levels,
            ProductJdbcRepository products,
            ProductLookupRepository productLookup,
            CategoryService categories,
            LedgerRepository ledger,
            OrderExportFactory orderExports,
            StockPlanningExportFactory planningExports,
            ShopCurrency currency,
            ReadReplica replica) {
        this.replica = replica;
        this.levels = levels;
        this.products = products;
        this.productLookup = productLookup;
        this.categories = categories;
        this.ledger = ledger;
        this.orderExports = orderExports;
        this.planningExports = planningExports;
        this.numbers = new LocalizedNumberParser(currency.getCode());
    }

    /** A valuation is at the end of {@code timeRange}. Stock, products and incoming stock ignore it. */
    public void writeExport(ExportType exportType, TimeRange timeRange, HttpServletResponse response)
            throws IOException {
        CsvExportWriter export = switch (exportType) {
            case STOCK -> createStockWriter();
            case INCOMING_STOCK -> planningExports.createIncomingStockWriter();
            case STOCK_VALUATION -> planningExports.createValuationWriter(timeRange.to());
            case PRODUCTS -> createProductWriter();
            case LEDGER -> createLedgerWriter(timeRange);
            case ORDERS -> orderExports.createOrderWriter(timeRange.from(), timeRange.to());
            case PAYMENTS -> orderExports.createPaymentWriter(timeRange.from(), timeRange.to());
            case REFUNDS -> orderExports.createRefundWriter(timeRange.from(), timeRange.to());
            case SHIPMENTS -> orderExports.createShipmentWriter(timeRange.from(), timeRange.to());
        };
        exportLimiter.callWithPermit(() -> {
            // People edit stock and products and import them again, so those must be current.
            (exportType.isHistory()
                            ? new CsvExportWriter(
                                    export.name(),
                                    export.titles(),
                                    paging -> replica.read(() -> export.pages().apply(paging)))
                            : export)
                    .writeTo(response);
            return export;
        });
    }

    private CsvExportWriter createStockWriter() {
        return new CsvExportWriter(
                "stock",
                CsvExportWriter.titles(
                        "sku,name,location,on_hand,expected_on_hand,available,reserved,committed,shortfall,safety_stock,incoming,backordered"),
                paging -> levels.listStock(null, null, null, paging).mapItems(this::toStockRows));
    }

    private CsvExportWriter createProductWriter() {
        return new CsvExportWriter(
                "products",
                Stream.of(
                                Stream.of("sku"),
                                Stream.of(ProductField.values()).map(ProductField::getTitle),
                                Stream.of(ImportField.EXPECTED_VERSION.getTitle()))
                        .flatMap(titles -> titles)
                        .toList(),
                paging -> products.findPage(paging).mapItems(this::toProductRows));
    }

    private CsvExportWriter createLedgerWriter(TimeRange timeRange) {
        LedgerRepository.Filter filter =
                new LedgerRepository.Filter(null, null, null, timeRange.from(), timeRange.to());
        return new CsvExportWriter(
                "ledger",
                CsvExportWriter.titles("id,at,product_id,sku,location,type,quantity,reference,actor,note"),
                paging -> ledger.listEntries(filter, paging).mapItems(this::toLedgerRows));
    }

    private List<CsvOutputRow> toStockRows(List<StockView> page) {
        Map<Long, ProductSaleData> productsById =
                productLookup.findByIds(page.stream().map(StockView::productId).toList());
        return page.stream()
                .flatMap(stock -> stock.locations().stream()
                        .map(level -> CsvOutputRow.of(
                                stock.sku(),
                                requireNonNull(productsById.get(stock.productId()))
                                        .name(),
                                level.location(),
                                level.onHand(),
                                level.onHand(),
                                level.available(),
                                level.reserved(),
                                level.committed(),
                                level.shortfall(),
                                level.safetyStock(),
                                level.incoming(),
                                level.location().equals(LocationService.MAIN) ? stock.backordered() : 0)))
                .toList();
    }

    private List<CsvOutputRow> toProductRows(List<VersionedProduct> page) {
        CategoryPathResolver paths = categories.createPathResolver();
        List<CsvOutputRow> rows = new ArrayList<>();
        for (VersionedProduct product : page) {
            List<@Nullable Object> cells = new ArrayList<>();
            cells.add(product.details().sku());
            for (ProductField field : ProductField.values()) {
                cells.add(
                        field == ProductField.PRICE
                                ? numbers.toMajorUnits(product.details().price())
                                : field.getValue(product, paths));
            }
            cells.add(product.version());
            rows.add(new CsvOutputRow(cells));
        }
        return rows;
    }

    private List<CsvOutputRow> toLedgerRows(List<LedgerEntryView> page) {
        Map<Long, ProductSaleData> productsById = productLookup.findByIds(
                page.stream().map(LedgerEntryView::productId).collect(toSet()));
        return page.stream()
                .map(entry -> CsvOutputRow.of(
                        entry.id(),
                        entry.at(),
                        entry.productId(),
                        requireNonNull(productsById.get(entry.productId())).sku(),
                        entry.location(),
                        entry.type(),
                        entry.quantity(),
                        entry.reference(),
                        entry.actor(),
                        entry.note()))
                .toList();
    }
}
