package dev.holdfast.inventory;

import dev.holdfast.ledger.StockKey;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Transient;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.List;

/**
 * The stock of one product at one location: a snapshot of what the ledger and the open orders add up to. Its version prevents overselling when the lock has failed, has expired or is absent.
 */
@Entity
@IdClass(StockKey.class)
public class Inventory {
    @Id
    private long productId;

    @Id
    private String location;

    /** For sale. */
    private long available;

    /** Allocated to unpaid orders. */
    private long reserved;

    /** Paid for, and not yet shipped. */
    private long committed;

    /** Allocated to orders, but not on hand. */
    private long shortfall;

    /** Ordered beyond the stock, from no location yet. Only the row at {@code main} has any. */
    private long backordered;

    /** Available, but only to an order that names this location. */
    private long safetyStock;

    /** 0 until the row is first stored. */
    @Version
    private long version;

    /** Whether {@code reserved} includes the units of a pool; see {@link StockUnitRepository}. */
    private boolean pooled;

    /** The pooled units that this transaction has locked. Orders reserve them from the start of the list. */
    @Transient
    private final List<Long> claimedUnitIds = new ArrayList<>(0);

    @Transient
    private int reservedUnitCount;

    @Transient
    private StockLevel loadedLevel;

    @Transient
    private long loadedSafetyStock;

    /** Hibernate increments {@code version} when it flushes. */
    @Transient
    private long loadedVersion;

    protected Inventory() {}

    Inventory(long productId, String location, StockLevel level, long safetyStock, long version) {
        this(productId, location, level, safetyStock, version, false);
    }

    Inventory(long productId, String location, StockLevel level, long safetyStock, long version, boolean pooled) {
        this.pooled = pooled;
        this.safetyStock = safetyStock;
        this.productId = productId;
        this.location = location;
        this.version = version;
        replaceLevel(level);
        recordLoadedState();
    }

    @jakarta.persistence.PostLoad
    private void recordLoadedState() {
        loadedLevel = getLevel();
        loadedSafetyStock = safetyStock;
        loadedVersion = version;
    }

    final void replaceLevel(StockLevel level) {
        available = level.available();
        reserved = level.reserved();
        committed = level.committed();
        shortfall = level.shortfall();
        backordered = level.backordered();
    }

    /** Pooled units count as reserved already, so reserving them leaves the level unchanged. */
    void reserve(long quantity) {
        requireQuantity(quantity, getReservableQuantity());
        if (pooled) {
            reservedUnitCount += (int) quantity;
        } else {
            available -= quantity;
            reserved += quantity;
        }
    }

    void releaseReservation(long quantity) {
        requireQuantity(quantity, reserved);
        reserved -= quantity;
        addAvailable(quantity);
    }

    void commitReservation(long quantity) {
        requireQuantity(quantity, reserved);
        reserved -= quantity;
        committed += quantity;
    }

    void reverseSale(long quantity) {
        ship(quantity);
        addAvailable(quantity);
    }

    void ship(long quantity) {
        requireQuantity(quantity, committed);
        committed -= quantity;
    }

    void addBackorder(long quantity) {
        backordered += quantity;
    }

    void removeBackorder(long quantity) {
        requireQuantity(quantity, backordered);
        backordered -= quantity;
    }

    void setSafetyStock(long quantity) {
        safetyStock = quantity;
    }

    /** Ignores the maximum level, because a rejection here would leave the return half applied. */
    void restockReturn(long quantity) {
        addAvailable(quantity);
    }

    /** A count is always accepted. Allocated units that it does not cover become the shortfall. */
    void applyCount(long onHand) {
        long unallocated = onHand - reserved - committed;
        available = Math.max(unallocated, 0);
        shortfall = Math.max(-unallocated, 0);
    }

    void applyAdjustment(long quantity) {
        if (getLevel().getOnHand() + quantity > RequestLimits.MAX_UNITS_PER_LEVEL) {
            throw ApiException.invalid(
                    "quantity", "would raise the level above " + RequestLimits.MAX_UNITS_PER_LEVEL + " units");
        }
        if (available + quantity < 0) {
            throw ErrorCode.STOCK_PROMISED.createException(
                    "Only %d units are available at %s; any others are allocated to orders."
                            .formatted(available, location),
                    "available",
                    available);
        }
        if (quantity < 0) {
            available += quantity;
        } else {
            addAvailable(quantity);
        }
    }

    /** Units cover a shortfall before any is for sale. */
    private void addAvailable(long quantity) {
        long covered = Math.min(shortfall, quantity);
        shortfall -= covered;
        available += quantity - covered;
    }

    private void requireQuantity(long quantity, long max) {
        if (quantity <= 0 || quantity > max) {
            throw new StockStateConflictException("quantity is %d, but must be from 1 to %d for %s at %s"
                    .formatted(quantity, max, getKey(), getLevel()));
        }
    }

    public void addClaimedUnit(long unitId) {
        claimedUnitIds.add(unitId);
    }

    public List<Long> getReservedUnitIds() {
        return claimedUnitIds.subList(0, reservedUnitCount);
    }

    /** What this transaction can still reserve. */
    public long getReservableQuantity() {
        return pooled ? claimedUnitIds.size() - reservedUnitCount : available;
    }

    /** The same without the safety stock, which is never pooled. */
    long getSellableQuantity() {
        return pooled ? getReservableQuantity() : Math.max(available - safetyStock, 0);
    }

    public long getSafetyStock() {
        return safetyStock;
    }

    long getLoadedSafetyStock() {
        return loadedSafetyStock;
    }

    public long getBackordered() {
        return backordered;
    }

    public StockKey getKey() {
        return new StockKey(productId, location);
    }

    public long getProductId() {
        return productId;
    }

    public String getLocation() {
        return location;
    }

    public long getAvailable() {
        return available;
    }

    public boolean isPooled() {
        return pooled;
    }

    StockLevel getLevel() {
        return new StockLevel(available, reserved, committed, shortfall, backordered);
    }

    public StockLevel getLoadedLevel() {
        return loadedLevel;
    }

    boolean isModified() {
        return !getLevel().equals(loadedLevel) || safetyStock != loadedSafetyStock;
    }

    public long getLoadedVersion() {
        return loadedVersion;
    }

    long getNextVersion() {
        return loadedVersion + 1;
    }

    /** For a write that did not check the loaded version. */
    public void setStoredVersion(long storedVersion) {
        loadedVersion = storedVersion - 1;
    }
}
