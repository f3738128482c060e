package dev.holdfast.order;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What was bought, with its name and price at that time. Its allocations say where the units come from. */
public final class OrderLine {
    private final OrderedProduct product;
    private final LinePrice price;
    private final List<Allocation> allocations;

    /** Set on the replacement of an exchange: what the customer paid for the units that it replaces. */
    private final @Nullable Long carriedValue;

    /** How many of the removed and returned units were exchanged. */
    private long exchanged;

    public OrderLine(OrderedProduct product, LinePrice price, List<Allocation> allocations) {
        this(product, price, allocations, null, 0);
    }

    OrderLine(
            OrderedProduct product,
            LinePrice price,
            List<Allocation> allocations,
            @Nullable Long carriedValue,
            long exchanged) {
        this.product = product;
        this.price = price;
        this.allocations = allocations;
        this.carriedValue = carriedValue;
        this.exchanged = exchanged;
    }

    /** Moves {@code quantity} unshipped units of {@code source} to {@code location}. */
    void reallocate(Allocation source, String location, long quantity) {
        source.changeQuantity(-quantity);
        allocations.removeIf(allocation -> allocation.getQuantity() == 0);
        allocations.stream()
                .filter(allocation -> allocation.getLocation().equals(location))
                .findAny()
                .ifPresentOrElse(
                        target -> target.changeQuantity(quantity),
                        () -> allocations.add(new Allocation(location, quantity)));
        // A removal takes from the last allocation, and should take what has not arrived.
        allocations.sort(Comparator.comparing(Allocation::isBackordered));
    }

    void markExchanged(long count) {
        exchanged += count;
    }

    /** As ordered. Removals, returns and exchanges do not reduce it. */
    public long getQuantity() {
        return sum(Allocation::getQuantity);
    }

    /** The units that the customer does not keep. */
    long getReversedCount() {
        return sum(Allocation::getRemoved) + sum(Allocation::getReturned);
    }

    long getTotal() {
        return price.calculateTotal(getQuantity());
    }

    long sum(ToLongFunction<Allocation> count) {
        long sum = 0;
        for (Allocation allocation : allocations) {
            sum += count.applyAsLong(allocation);
        }
        return sum;
    }

    public long getProductId() {
        return product.productId();
    }

    public String getSku() {
        return product.sku();
    }

    public OrderedProduct getProduct() {
        return product;
    }

    LinePrice getPrice() {
        return price;
    }

    public List<Allocation> getAllocations() {
        return allocations;
    }

    @Nullable
    Long getCarriedValue() {
        return carriedValue;
    }

    long getExchanged() {
        return exchanged;
    }
}
