package dev.holdfast.inventory;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.catalog.ProductSaleData;
import dev.holdfast.inventory.incoming.IncomingStockRepository;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.ledger.StockKey;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads stock for the back office. */
@Service
public class StockQueryService {

    public record VersionedStockLevel(StockLevel level, long safetyStock, long version) {}

    /** Totals over all products. {@code low} includes {@code soldOut}. */
    public record StockSummary(long onHold, long low, long soldOut, List<Long> firstLow) {}

    private final InventoryRepository inventory;
    private final ProductLookupRepository products;
    private final LocationService locations;
    private final StockQueryRepository queries;
    private final IncomingStockRepository incoming;

    StockQueryService(
            InventoryRepository inventory,
            ProductLookupRepository products,
            LocationService locations,
            StockQueryRepository queries,
            IncomingStockRepository incoming) {
        this.incoming = incoming;
        this.inventory = inventory;
        this.products = products;
        this.locations = locations;
        this.queries = queries;
    }

    public StockView getStock(long productId) {
        return loadViews(List.of(productId)).stream()
                .findAny()
                .orElseThrow(() -> ApiException.notFound("product", productId));
    }

    public StockSummary getSummary(int maxListedProducts) {
        var low = queries.findLowStockProducts();
        return new StockSummary(
                queries.sumReserved(),
                low.size(),
                low.stream().filter(product -> product.sellableQuantity() == 0).count(),
                low.stream()
                        .limit(maxListedProducts)
                        .map(StockQueryRepository.LowStockProduct::id)
                        .toList());
    }

    /** One for each product at each location. */
    public long countShortfalls() {
        return queries.countShortfalls();
    }

    /** The products that have a shortfall somewhere. */
    public CursorPage<StockView> listShortProducts(CursorPageRequest paging) {
        return paging.toPage(
                        queries.findShortProductIds(paging.parseCursor(Long::valueOf), paging.getFetchSize()), id -> id)
                .mapItems(this::loadViews);
    }

    /** Those of the products that have units for their backorders. */
    public List<Long> findIdsWithUnitsToAllocate(List<Long> productIds) {
        return queries.findIdsWithUnitsToAllocate(productIds);
    }

    /** The products that have stock of their own, and with {@code low} the bundles too. */
    public CursorPage<StockView> listStock(
            @Nullable String sku, @Nullable String location, @Nullable Boolean low, CursorPageRequest paging) {
        List<Long> ids = queries.findProductIds(
                sku, locations.resolveCode(location), low, paging.parseCursor(Long::valueOf), paging.getFetchSize());
        return paging.toPage(ids, id -> id).mapItems(this::loadViews);
    }

    public Map<StockKey, VersionedStockLevel> getVersionedLevels(Collection<Long> productIds) {
        return indexLevels(inventory.findDisplayedRows(productIds));
    }

    public static Map<StockKey, VersionedStockLevel> indexLevels(List<Inventory> rows) {
        return rows.stream()
                .collect(toMap(
                        Inventory::getKey,
                        row -> new VersionedStockLevel(row.getLevel(), row.getSafetyStock(), row.getLoadedVersion())));
    }

    private List<StockView> loadViews(List<Long> productIds) {
        Map<Long, List<Inventory>> rows =
                inventory.findDisplayedRows(productIds).stream().collect(groupingBy(Inventory::getProductId));
        Map<StockKey, Long> incomingQuantities = incoming.sumOpenQuantities(productIds);
        return products.findByIds(productIds).values().stream()
                .sorted(Comparator.comparingLong(ProductSaleData::productId))
                .map(product ->
                        StockView.of(product, rows.getOrDefault(product.productId(), List.of()), incomingQuantities))
                .toList();
    }
}
