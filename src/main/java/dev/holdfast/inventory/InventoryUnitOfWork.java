package dev.holdfast.inventory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.holdfast.catalog.ProductSaleData;
import dev.holdfast.inventory.history.OnHandChange;
import dev.holdfast.inventory.location.Location;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.ledger.LedgerEntryType;
import dev.holdfast.ledger.MovementSource;
import dev.holdfast.ledger.Posting;
import dev.holdfast.ledger.StockKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/**
 * The stock of some products, in memory for the length of one transaction. Each method is one way in which units can
 * move, with its ledger entry if it has one. A method that throws leaves its row unchanged.
 */
public final class InventoryUnitOfWork {
    private final Map<Long, List<Inventory>> rows = new HashMap<>();
    private final Set<Inventory> changedRows = new LinkedHashSet<>();
    /** Created once the rows are written, since each carries its row's new version. */
    private final List<Supplier<Posting>> postings = new ArrayList<>();

    private final List<OnHandChange> onHandChanges = new ArrayList<>(0);

    private final boolean isLocked;

    /** Null if every row was loaded at the start. */
    private @Nullable LazyRowLoader lazyRows;

    private final Map<Long, ProductSaleData> products;
    private final List<String> sellingLocations;
    /** Loaded on first use. */
    private final SingletonSupplier<List<Location>> locations;

    InventoryUnitOfWork(
            Set<Long> productIds,
            List<Inventory> loaded,
            boolean isLocked,
            Map<Long, ProductSaleData> products,
            List<String> sellingLocations,
            LocationService locationService) {
        productIds.forEach(id -> rows.put(id, new ArrayList<>(1)));
        loaded.forEach(row -> getLoadedRows(row.getProductId()).add(row));
        this.isLocked = isLocked;
        this.products = products;
        this.sellingLocations = new ArrayList<>(sellingLocations);
        this.locations = SingletonSupplier.of(locationService::listLocations);
        if (products.values().stream().anyMatch(product -> !product.trackInventory())) {
            useAllSellingLocations();
        }
    }

    /** For a unit of work that started with only the rows at {@code main}. */
    void loadOtherRowsLazily(LazyRowLoader loader) {
        lazyRows = loader;
        useAllSellingLocations();
    }

    public boolean isLazy() {
        return lazyRows != null;
    }

    /** Whether the rows were locked as they were read, rather than left to their versions. */
    public boolean isLocked() {
        return isLocked;
    }

    public @Nullable ProductSaleData findProduct(long productId) {
        return products.get(productId);
    }

    /** {@code code} may be null while there is only one location. */
    public Location resolveLocation(@Nullable String code) {
        return LocationService.selectLocation(locations.obtain(), code);
    }

    /** By priority, the active locations that allocate automatically. Any that can supply none of the products may be missing. */
    public List<String> getSellingLocations() {
        return sellingLocations;
    }

    /** What a new order can take. {@code isNamed} is whether it names the location. */
    public long getSellableQuantity(long productId, String location, boolean isNamed) {
        Inventory row = findRow(productId, location);
        if (row == null) {
            return 0;
        }
        // The other rows matter only for what backorders are owed.
        boolean needsAllRows =
                isLazy() && getLevel(productId, LocationService.MAIN).backordered() > 0;
        return SellableQuantity.getForNewOrder(
                row, needsAllRows ? getRows(productId) : getLoadedRows(productId), sellingLocations, isNamed);
    }

    /** What the backorders can take. */
    public long getFillableQuantity(long productId, String location) {
        Inventory row = findRow(productId, location);
        return row == null ? 0 : row.getSellableQuantity();
    }

    public Collection<ProductSaleData> getProducts() {
        return products.values();
    }

    public StockLevel getLevel(long productId, String location) {
        Inventory row = findRow(productId, location);
        return row == null ? StockLevel.EMPTY : row.getLevel();
    }

    public void reserveStock(long productId, String location, long quantity) {
        changeRow(productId, location, row -> row.reserve(quantity));
    }

    public void addBackorder(long productId, long quantity) {
        changeRow(productId, LocationService.MAIN, row -> row.addBackorder(quantity));
    }

    public void removeBackorder(long productId, long quantity) {
        changeRow(productId, LocationService.MAIN, row -> row.removeBackorder(quantity));
    }

    public void setSafetyStock(long productId, String location, long quantity) {
        changeRow(productId, location, row -> row.setSafetyStock(quantity));
    }

    /** Makes the transaction conflict with any other that changes the product's stock. */
    public void touchRow(long productId, String location) {
        changeRow(productId, location, _ -> {});
    }

    public void releaseReservation(long productId, String location, long quantity) {
        changeRow(productId, location, row -> row.releaseReservation(quantity));
    }

    public void commitReservation(long productId, String location, long quantity, MovementSource source) {
        addPosting(
                changeRow(productId, location, row -> row.commitReservation(quantity)),
                LedgerEntryType.SALE,
                -quantity,
                source);
    }

    public void reverseSale(long productId, String location, long quantity, MovementSource source) {
        addPosting(
                changeRow(productId, location, row -> row.reverseSale(quantity)),
                LedgerEntryType.CANCELLATION,
                quantity,
                source);
    }

    /**
     * Undoes a sale without restocking. As far as there is a shortfall, the units are taken to be the missing ones: a
     * count has written those off already, and they must not be written off twice.
     */
    public void writeOffSale(long productId, String location, long quantity, MovementSource source) {
        long missing = Math.min(quantity, getLevel(productId, location).shortfall());
        if (missing > 0) {
            reverseSale(productId, location, missing, source);
        }
        if (missing < quantity) {
            shipStock(productId, location, quantity - missing);
        }
    }

    public void restockReturn(long productId, String location, long quantity, MovementSource source) {
        addPosting(
                changeRow(productId, location, row -> row.restockReturn(quantity)),
                LedgerEntryType.RETURN,
                quantity,
                source);
    }

    /** Sets the quantity on hand, allocated units included. Even a count that changes nothing gets an entry. */
    public void countStock(long productId, String location, long onHand, Instant countedAt, MovementSource source) {
        long difference = onHand - getLevel(productId, location).getOnHand();
        Inventory row = changeRow(productId, location, counted -> counted.applyCount(onHand));
        postings.add(() ->
                new Posting(productId, location, row.getNextVersion(), LedgerEntryType.ADJUSTMENT, difference, source));
        onHandChanges.add(new OnHandChange(productId, location, difference, countedAt));
    }

    /** Needs no entry, because the ledger deducted the units when they were sold. */
    public void shipStock(long productId, String location, long quantity) {
        changeRow(productId, location, row -> row.ship(quantity));
        onHandChanges.add(new OnHandChange(productId, location, -quantity, null));
    }

    /** Adds units, or takes available ones if {@code quantity} is negative. */
    public void moveStock(long productId, String location, LedgerEntryType type, long quantity, MovementSource source) {
        addPosting(changeRow(productId, location, row -> row.applyAdjustment(quantity)), type, quantity, source);
    }

    /** Overwrites a snapshot that has drifted. No unit moves, so there is no entry. */
    public void replaceLevel(StockKey key, StockLevel level) {
        changeRow(key.productId(), key.location(), row -> row.replaceLevel(level));
    }

    public Set<StockKey> getKeys() {
        return rows.values().stream()
                .flatMap(List::stream)
                .map(Inventory::getKey)
                .collect(toSet());
    }

    public List<Inventory> getRows(long productId) {
        if (lazyRows != null) {
            addRows(lazyRows.loadAllRows(productId));
        }
        return getLoadedRows(productId);
    }

    /** False if the rows that are loaded have more than the product's low-stock threshold, both before and after. */
    boolean mayCrossThreshold(long productId) {
        List<Inventory> loaded = getLoadedRows(productId);
        return Math.min(
                        SellableQuantity.sumOverLocations(loaded, sellingLocations, true),
                        SellableQuantity.sumOverLocations(loaded, sellingLocations, false))
                <= getLowStockThreshold(productId);
    }

    private List<Inventory> getLoadedRows(long productId) {
        return requireNonNull(rows.get(productId), "The product is not part of this transaction");
    }

    /**
     * Every row that was touched, in key order. That includes a row whose level ended where it began, since
     * decisions relied on that level and only a write checks the version.
     */
    public List<Inventory> getChangedRows() {
        return changedRows.stream()
                .sorted(Comparator.comparingLong(Inventory::getProductId).thenComparing(Inventory::getLocation))
                .toList();
    }

    Set<Long> getChangedProductIds() {
        return changedRows.stream().map(Inventory::getProductId).collect(toSet());
    }

    List<OnHandChange> getOnHandChanges() {
        return onHandChanges;
    }

    boolean isNewProduct(long productId) {
        return getLoadedRows(productId).stream().allMatch(row -> row.getLoadedVersion() == 0);
    }

    public long getLowStockThreshold(long productId) {
        return requireNonNullElse(requireNonNull(findProduct(productId)).lowStockAt(), 0L);
    }

    public void requireNoPool() {
        if (rows.values().stream().flatMap(List::stream).anyMatch(Inventory::isPooled)) {
            throw new StockStateConflictException("A stock row has a unit pool, which must be drained first");
        }
    }

    public boolean hasPostings() {
        return !postings.isEmpty();
    }

    List<Posting> getPostings() {
        return postings.stream().map(Supplier::get).toList();
    }

    private Inventory changeRow(long productId, String location, Consumer<Inventory> mutation) {
        Inventory stored = findRow(productId, location);
        Inventory row = stored == null ? new Inventory(productId, location, StockLevel.EMPTY, 0, 0) : stored;
        mutation.accept(row);
        if (stored == null) {
            getLoadedRows(productId).add(row);
            if (!sellingLocations.contains(location)) {
                useAllSellingLocations();
            }
        }
        changedRows.add(row);
        if (!location.equals(LocationService.MAIN)) {
            // Selling out spans a product's rows, so every change increments the version of the one row that all
            // products have.
            touchRow(productId, LocationService.MAIN);
        }
        return row;
    }

    private void useAllSellingLocations() {
        sellingLocations.clear();
        locations.obtain().stream()
                .filter(location -> location.active() && location.autoAllocate())
                .map(Location::code)
                .forEach(sellingLocations::add);
    }

    /** Rows that are read later must be of the same moment. For a product that is written, the write checks that. */
    private void addRows(List<LazyRowLoader.LoadedRow> lateRows) {
        for (LazyRowLoader.LoadedRow late : lateRows) {
            Inventory row = late.row();
            Inventory main = requireNonNull(findLoadedRow(row.getProductId(), LocationService.MAIN));
            if (row.isPooled() || (!changedRows.contains(main) && main.getLoadedVersion() != late.mainVersion())) {
                throw new StockStateConflictException("The stock of product " + row.getProductId()
                        + " is pooled, or has changed since it was loaded");
            }
            if (findLoadedRow(row.getProductId(), row.getLocation()) == null) {
                getLoadedRows(row.getProductId()).add(row);
            }
        }
    }

    private @Nullable Inventory findRow(long productId, String location) {
        if (lazyRows != null) {
            addRows(lazyRows.loadRow(productId, location));
        }
        return findLoadedRow(productId, location);
    }

    private @Nullable Inventory findLoadedRow(long productId, String location) {
        for (Inventory row : getLoadedRows(productId)) {
            if (row.getLocation().equals(location)) {
                return row;
            }
        }
        return null;
    }

    private void addPosting(Inventory row, LedgerEntryType type, long quantity, MovementSource source) {
        if (quantity != 0) {
            postings.add(() ->
                    new Posting(row.getProductId(), row.getLocation(), row.getNextVersion(), type, quantity, source));
            if (type != LedgerEntryType.SALE && type != LedgerEntryType.CANCELLATION) {
                onHandChanges.add(new OnHandChange(row.getProductId(), row.getLocation(), quantity, null));
            }
        }
    }
}
