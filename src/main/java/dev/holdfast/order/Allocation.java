package dev.holdfast.order;

/** The units of an order line that come from one location. Each is unshipped, removed, shipped or returned. */
public final class Allocation {
    /** The location of units that are ordered beyond the stock. No real location has an empty code. */
    public static final String BACKORDERED = "";

    private final String location;
    private long quantity;
    private long removed;

    /** Includes the returned units. */
    private long shipped;

    private long returned;

    public Allocation(String location, long quantity) {
        this(location, quantity, 0, 0, 0);
    }

    Allocation(String location, long quantity, long removed, long shipped, long returned) {
        this.location = location;
        this.quantity = quantity;
        this.removed = removed;
        this.shipped = shipped;
        this.returned = returned;
    }

    /** For a reallocation. {@code difference} may be negative. */
    void changeQuantity(long difference) {
        quantity += difference;
    }

    void markRemoved(long count) {
        removed += count;
    }

    void markShipped(long count) {
        shipped += count;
    }

    void markReturned(long count) {
        returned += count;
    }

    public long getUnshipped() {
        return quantity - removed - shipped;
    }

    public boolean isBackordered() {
        return location.equals(BACKORDERED);
    }

    long getBackordered() {
        return isBackordered() ? getUnshipped() : 0;
    }

    long getReturnable() {
        return shipped - returned;
    }

    public String getLocation() {
        return location;
    }

    public long getQuantity() {
        return quantity;
    }

    long getRemoved() {
        return removed;
    }

    long getShipped() {
        return shipped;
    }

    long getReturned() {
        return returned;
    }
}
