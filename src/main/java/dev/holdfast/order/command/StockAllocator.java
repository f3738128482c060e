package dev.holdfast.order.command;

import dev.holdfast.order.Allocation;
import dev.holdfast.order.OrderLine;
import dev.holdfast.order.OrderedProduct;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.StockComponent;
import dev.holdfast.platform.error.ErrorCode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Decides which locations supply an order. It allocates every unit or none, and changes no stock. */
final class StockAllocator {
    record Shortage(long productId, String sku, long requested, long available) {}

    private record ClaimKey(long productId, String location) {}

    private final ProductPort.StockAvailability stock;

    /** Bundles share stock with other items of the order. */
    private final Map<ClaimKey, Long> claimedQuantities = new HashMap<>();

    private final List<Shortage> shortages = new ArrayList<>(0);

    private StockAllocator(ProductPort.StockAvailability stock) {
        this.stock = stock;
    }

    /** Uses the first location that has every item. Otherwise it splits the order by priority, and backorders the rest if it may. */
    static List<OrderLine> allocate(
            Collection<RequestedItem> items, ProductPort.StockAvailability stock, boolean mayBackorder) {
        for (String location : stock.getLocations()) {
            var allocator = new StockAllocator(stock);
            List<OrderLine> lines = allocator.createLines(items, List.of(location), false);
            if (allocator.shortages.isEmpty()) {
                return lines;
            }
        }
        var allocator = new StockAllocator(stock);
        List<OrderLine> lines = allocator.createLines(items, stock.getLocations(), mayBackorder);
        if (!allocator.shortages.isEmpty()) {
            Shortage first = allocator.shortages.getFirst();
            throw ErrorCode.OUT_OF_STOCK.createException(
                    first.sku() + " has " + first.available() + " available, and " + first.requested() + " requested.",
                    "shortages",
                    allocator.shortages);
        }
        return lines;
    }

    /** Bundles choose first, since only they need several products from one location. */
    private List<OrderLine> createLines(Collection<RequestedItem> items, List<String> locations, boolean mayBackorder) {
        List<OrderLine> lines = new ArrayList<>(items.size());
        for (RequestedItem item : items) {
            lines.add(new OrderLine(
                    item.product(),
                    item.price(),
                    item.product().components() == null ? new ArrayList<>(1) : allocateItem(item, locations, false)));
        }
        Iterator<OrderLine> lineIterator = lines.iterator();
        for (RequestedItem item : items) {
            OrderLine line = lineIterator.next();
            if (item.product().components() == null) {
                line.getAllocations().addAll(allocateItem(item, locations, mayBackorder));
            }
        }
        return lines;
    }

    private List<Allocation> allocateItem(RequestedItem item, List<String> locations, boolean mayBackorder) {
        OrderedProduct product = item.product();
        List<Allocation> allocations = new ArrayList<>(1);
        long remaining = item.quantity();
        for (int index = 0; index < locations.size() && remaining > 0; index++) {
            long quantity = claimUnits(product.listStockComponents(), locations.get(index), remaining);
            if (quantity > 0) {
                allocations.add(new Allocation(locations.get(index), quantity));
                remaining -= quantity;
            }
        }
        long backordered = mayBackorder ? Math.min(remaining, stock.getBackorderCapacity(product.productId())) : 0;
        if (backordered > 0) {
            allocations.add(new Allocation(Allocation.BACKORDERED, backordered));
        }
        if (remaining > backordered) {
            shortages.add(new Shortage(
                    product.productId(), product.sku(), item.quantity(), item.quantity() - remaining + backordered));
        }
        return allocations;
    }

    /** Claims up to {@code maxCount} complete sets of the components, and returns how many. */
    private long claimUnits(List<StockComponent> components, String location, long maxCount) {
        long count = maxCount;
        for (StockComponent component : components) {
            long claimed = claimedQuantities.getOrDefault(new ClaimKey(component.productId(), location), 0L);
            count = Math.min(
                    count,
                    (stock.getSellableQuantity(component.productId(), location) - claimed) / component.quantity());
        }
        for (StockComponent component : components) {
            claimedQuantities.merge(
                    new ClaimKey(component.productId(), location), count * component.quantity(), Long::sum);
        }
        return count;
    }
}
