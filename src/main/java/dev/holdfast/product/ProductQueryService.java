package dev.holdfast.product;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.holdfast.catalog.ProductCache;
import dev.holdfast.catalog.VersionedProduct;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.ShopCurrency;
import dev.holdfast.platform.Workload;
import dev.holdfast.platform.batch.BatchQueue;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.jdbc.pool.ReadReplica;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.security.Scope;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads products with their stock. Details come from the cache; stock and versions always from the database. */
@Service
public class ProductQueryService implements AutoCloseable {
    public record Filter(
            @Nullable String sku,
            @Nullable String barcode,
            @Nullable String q,
            @Nullable Long categoryId,
            @Nullable Boolean inStock) {
        public Filter {
            RequestValidation.requireMaxLength("q", q, RequestLimits.MAX_NAME_CHARS);
        }
    }

    /** What an order that names the location can get, or null if the product is not tracked. */
    public record LocationAvailability(
            String location, String name, @Nullable Long stock) {}

    private static final class ProductLookupTask extends BatchQueue.BatchTask<ProductStockRepository.StockRow> {
        private final long productId;

        ProductLookupTask(long productId) {
            this.productId = productId;
        }
    }

    private final ProductStockRepository repository;
    private final ProductCache productCache;
    private final String currency;
    private final Clock clock;

    /** Concurrent reads share one query. It starts after all were submitted, so none gets a stale value. */
    private final BatchQueue<ProductLookupTask> lookups =
            new BatchQueue<>("product-reads", Workload.PRODUCT_READS, 1, 1_000, this::executeLookups);

    private final ReadReplica replica;

    ProductQueryService(
            ProductStockRepository repository,
            ProductCache productCache,
            ShopCurrency currency,
            Clock clock,
            ReadReplica replica) {
        this.replica = replica;
        this.repository = repository;
        this.productCache = productCache;
        this.currency = currency.getCode();
        this.clock = clock;
    }

    public ProductView getProduct(long id) {
        ProductLookupTask lookup = new ProductLookupTask(id);
        lookups.submit(lookup);
        return toViews(List.of(lookups.awaitResult(lookup))).getFirst();
    }

    /** A draft or discontinued product does not exist for a caller without a key. */
    public ProductView getVisibleProduct(long id) {
        ProductView product = getProduct(id);
        if (!product.status().isListed()
                && Caller.findCurrent()
                        .filter(caller -> caller.isStaff() || caller.hasScope(Scope.STOREFRONT))
                        .isEmpty()) {
            throw ApiException.notFound("product", id);
        }
        return product;
    }

    public List<LocationAvailability> listPickupAvailability(long id) {
        return repository.findPickupAvailability(getVisibleProduct(id).id());
    }

    public Map<Long, ProductView> getProductsById(Set<Long> ids) {
        return toViews(repository.findByIds(ids)).stream().collect(toMap(ProductView::id, product -> product));
    }

    public List<ProductView> getProductsInOrder(List<Long> ids) {
        return ids.stream().map(getProductsById(Set.copyOf(ids))::get).toList();
    }

    /** By id. */
    public CursorPage<ProductView> listProducts(
            Filter filter, boolean isListedOnly, ProductView.@Nullable Status status, CursorPageRequest paging) {
        Supplier<CursorPage<ProductStockRepository.StockRow>> scan = () -> paging.toPage(
                repository.findProducts(
                        filter, isListedOnly, status, paging.parseCursor(Long::valueOf), paging.getFetchSize()),
                ProductStockRepository.StockRow::id);
        if (filter.q() == null || !replica.isConfigured()) {
            return scan.get().mapItems(this::toViews);
        }
        // The replica only finds the products. Their stock and visibility come from the primary.
        return replica.read(scan)
                .mapItems(rows ->
                        getProductsInOrder(rows.stream()
                                        .map(ProductStockRepository.StockRow::id)
                                        .toList())
                                .stream()
                                .filter(product ->
                                        !isListedOnly || product.status().isListed())
                                .toList());
    }

    /** Includes unlisted products, and stops counting at {@code maxCount}. */
    public int countProducts(Filter filter, int maxCount) {
        return replica.read(() -> repository.findProducts(filter, false, null, null, maxCount))
                .size();
    }

    private void executeLookups(List<ProductLookupTask> tasks) {
        Set<Long> ids = tasks.stream().map(lookup -> lookup.productId).collect(toSet());
        Map<Long, ProductStockRepository.StockRow> rowsById =
                repository.findByIds(ids).stream().collect(toMap(ProductStockRepository.StockRow::id, row -> row));
        for (ProductLookupTask lookup : tasks) {
            ProductStockRepository.StockRow row = rowsById.get(lookup.productId);
            if (row == null) {
                lookup.fail(ApiException.notFound("product", lookup.productId));
            } else {
                lookup.complete(row);
            }
        }
    }

    List<ProductView> toViews(List<ProductStockRepository.StockRow> rows) {
        Map<Long, VersionedProduct> details = productCache.getWithMinVersions(rows.stream()
                .collect(toMap(ProductStockRepository.StockRow::id, ProductStockRepository.StockRow::version)));
        Instant now = clock.instant();
        return rows.stream()
                .map(row -> ProductView.of(requireNonNull(details.get(row.id())), row, currency, now))
                .toList();
    }

    @Override
    public void close() {
        lookups.close();
    }
}
