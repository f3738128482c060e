package dev.holdfast.product;

import static java.util.Objects.requireNonNull;

import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.inventory.InventoryUnitOfWork;
import dev.holdfast.inventory.location.Location;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.ledger.LedgerEntryType;
import dev.holdfast.ledger.MovementSource;
import dev.holdfast.order.Allocation;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.StockChange;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Presents one transaction's stock to the order module. */
final class InventorySessionAdapter implements ProductPort.InventorySession {
    private final InventoryUnitOfWork stock;
    private final ProductSnapshotFactory snapshots;
    private final Set<Long> incompleteBundleIds;

    InventorySessionAdapter(
            InventoryUnitOfWork stock, ProductLookupRepository products, Set<Long> incompleteBundleIds) {
        this.stock = stock;
        this.snapshots = new ProductSnapshotFactory(stock, products);
        this.incompleteBundleIds = incompleteBundleIds;
    }

    @Override
    public void apply(StockChange change) {
        long productId = change.productId();
        String location = change.location();
        long quantity = change.quantity();
        if (location.equals(Allocation.BACKORDERED)) {
            applyToBackorders(change);
            return;
        }
        var source = new MovementSource(change.actor(), change.orderId(), null);
        switch (change.type()) {
            case RESERVE -> stock.reserveStock(productId, location, quantity);
            case RELEASE -> stock.releaseReservation(productId, location, quantity);
            case SELL -> stock.commitReservation(productId, location, quantity, source);
            case RESTOCK -> stock.reverseSale(productId, location, quantity, source);
            case WRITE_OFF -> stock.writeOffSale(productId, location, quantity, source);
            case SHIP -> shipUnits(change);
            case RETURN -> stock.restockReturn(productId, location, quantity, source);
        }
    }

    /** A unit that needs no shipping is delivered even in a shortfall, so the count that missed it is corrected. */
    private void shipUnits(StockChange change) {
        long missing = change.quantity() - getOnHand(change.productId(), change.location());
        if (missing > 0) {
            stock.moveStock(
                    change.productId(),
                    change.location(),
                    LedgerEntryType.ADJUSTMENT,
                    missing,
                    new MovementSource(change.actor(), change.orderId(), "Delivered during a shortfall"));
        }
        stock.shipStock(change.productId(), change.location(), change.quantity());
    }

    /** A backordered unit is counted the same whether it is paid for or not. */
    private void applyToBackorders(StockChange change) {
        switch (change.type()) {
            case RESERVE -> stock.addBackorder(change.productId(), change.quantity());
            case RELEASE, RESTOCK, WRITE_OFF -> stock.removeBackorder(change.productId(), change.quantity());
            case SELL -> {}
            case SHIP, RETURN ->
                throw new IllegalArgumentException("A backordered unit cannot take the change " + change);
        }
    }

    @Override
    public boolean isLocked() {
        return stock.isLocked();
    }

    @Override
    public boolean isLoaded(long productId) {
        return stock.findProduct(productId) != null;
    }

    @Override
    public Set<Long> getIncompleteBundleIds() {
        return incompleteBundleIds;
    }

    @Override
    public ProductPort.@Nullable ProductSnapshot findProduct(long productId) {
        return isLoaded(productId) && !incompleteBundleIds.contains(productId)
                ? snapshots.getSnapshot(productId)
                : null;
    }

    @Override
    public ProductPort.StockAvailability getAvailability(@Nullable String requestedCode) {
        if (requestedCode != null) {
            Location location = stock.resolveLocation(requestedCode);
            return new Availability(
                    location.active() ? List.of(location.code()) : List.of(),
                    (productId, code) -> stock.getSellableQuantity(productId, code, true));
        }
        // A product that is not tracked never sells out, so it needs some location even if none allocates.
        return stock.getSellingLocations().isEmpty()
                ? new Availability(List.of(LocationService.MAIN), (_, _) -> 0)
                : new Availability(
                        stock.getSellingLocations(),
                        (productId, code) -> stock.getSellableQuantity(productId, code, false));
    }

    @Override
    public ProductPort.StockAvailability getAvailabilityForBackorders() {
        return new Availability(stock.getSellingLocations(), stock::getFillableQuantity);
    }

    @Override
    public String resolveLocation(@Nullable String requestedCode) {
        return stock.resolveLocation(requestedCode).code();
    }

    @Override
    public long getOnHand(long productId, String location) {
        return stock.getLevel(productId, location).getOnHand();
    }

    private interface QuantitySource {
        long getQuantity(long productId, String location);
    }

    private final class Availability implements ProductPort.StockAvailability {
        private final List<String> locations;
        private final QuantitySource quantities;

        Availability(List<String> locations, QuantitySource quantities) {
            this.locations = locations;
            this.quantities = quantities;
        }

        @Override
        public List<String> getLocations() {
            return locations;
        }

        @Override
        public long getSellableQuantity(long productId, String location) {
            return quantities.getQuantity(productId, location);
        }

        @Override
        public long getBackorderCapacity(long productId) {
            return Math.max(
                    requireNonNull(stock.findProduct(productId)).backorderLimit()
                            - stock.getLevel(productId, LocationService.MAIN).backordered(),
                    0);
        }
    }
}
