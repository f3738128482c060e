package dev.holdfast.order;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Everything that orders know of products and stock. */
public interface ProductPort {
    /** The id of each SKU that exists, keyed by the spelling that was passed. */
    Map<String, Long> findIdsBySku(Set<String> skus);

    /** Adds the components of those that are known to be bundles. See {@link InventorySession#getIncompleteBundleIds}. */
    void addKnownComponents(Set<Long> productIds);

    /** Those of the products that have units for their backorders. */
    List<Long> findIdsWithUnitsToAllocate(List<Long> productIds);

    /** The stored spelling of a location's code. Rejects an unknown one. */
    String resolveLocation(String requestedCode);

    /** Locks the products, runs {@code transaction} and returns its result after the commit. */
    <T> T execute(Transaction<T> transaction);

    /** Does not wait for another instance. Returns nothing then, and passes the products that it holds to {@code onContention}. */
    <T> Optional<T> tryExecute(Transaction<T> transaction, Consumer<Set<Long>> onContention);

    /** The products with a stock row that another transaction has locked. Never waits. */
    Set<Long> findLockedProductIds(Set<Long> productIds);

    /** The orders' part of a stock transaction. It runs again after a conflict, so it has no effect outside the database. */
    interface Transaction<T> {
        Set<Long> getProductIds();

        /** The most that will be reserved of each product. */
        Map<Long, Long> getRequestedQuantities();

        /** Whether it reserves units that {@link #getRequestedQuantities} does not cover. */
        boolean needsExactLevels();

        /** Changes orders and stock in memory, and writes nothing. */
        T apply(InventorySession inventory);

        /** Writes the orders. The stock has been written by then. */
        void save(T result);
    }

    /** The products and stock of one transaction, in memory. Each call sees the changes before it. */
    interface InventorySession {
        /** Whether this attempt locks the rows that it reads, as the retry after a conflict does. */
        boolean isLocked();

        @Nullable
        ProductSnapshot findProduct(long productId);

        boolean isLoaded(long productId);

        /** Bundles whose components were not known in time to be loaded. They are known from now on, so a retry succeeds. */
        Set<Long> getIncompleteBundleIds();

        /** What a new order can get, from the location {@code requestedCode} or, if that is null, from any. */
        StockAvailability getAvailability(@Nullable String requestedCode);

        /** What the backorders can get. */
        StockAvailability getAvailabilityForBackorders();

        /** The stored spelling of {@code requestedCode}, which may be null while there is only one location. */
        String resolveLocation(@Nullable String requestedCode);

        long getOnHand(long productId, String location);

        void apply(StockChange change);
    }

    interface StockAvailability {
        /** By priority. */
        List<String> getLocations();

        long getSellableQuantity(long productId, String location);

        /** How many more units may be backordered. */
        long getBackorderCapacity(long productId);
    }

    /** A product's price and sale rules, as the transaction read them. Those of a bundle include its components' rules. */
    record ProductSnapshot(
            OrderedProduct ordered,
            long price,
            boolean isListed,
            @Nullable Instant saleStartsAt,
            List<PurchaseLimit> limits) {}

    /** The most that one customer may order of these products together. {@code sku} is the one to name in an error. */
    record PurchaseLimit(String sku, long quantity, Set<Long> productIds) {}
}
