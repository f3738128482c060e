package dev.holdfast.console.order;

import static java.util.stream.Collectors.toMap;

import dev.holdfast.order.OrderView;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Units of one product, added up over order lines. An exchange can give an order several lines for a product. */
record ProductUnits(long productId, String sku, String name, long unitPrice, long quantity) {
    static List<ProductUnits> sumUnshipped(OrderView order) {
        return sumByProduct(order.items().stream(), item -> item.quantity() - item.removed() - item.shipped());
    }

    static List<ProductUnits> sumReturnable(OrderView order) {
        return sumByProduct(order.items().stream(), item -> item.shipped() - item.returned());
    }

    /** The units that the customer has or will get. */
    static List<ProductUnits> sumExchangeable(OrderView order) {
        return sumByProduct(order.items().stream(), item -> item.quantity() - item.removed() - item.returned());
    }

    static List<ProductUnits> sumUnshippedAt(String location, List<OrderView> orders) {
        return sumByProduct(
                orders.stream().flatMap(order -> order.items().stream()), item -> countUnshippedAt(location, item));
    }

    /** What to take from the shelves, with each bundle as its components. */
    static List<ProductUnits> sumStockToPick(String location, List<OrderView> orders) {
        return mergeByProduct(orders.stream()
                .flatMap(order -> order.items().stream())
                .flatMap(item -> {
                    long quantity = countUnshippedAt(location, item);
                    return item.components().isEmpty()
                            ? Stream.of(new ProductUnits(
                                    item.productId(), item.sku(), item.name(), item.unitPrice(), quantity))
                            : item.components().stream()
                                    .map(component -> new ProductUnits(
                                            component.productId(),
                                            component.sku(),
                                            "",
                                            0,
                                            component.quantity() * quantity));
                }));
    }

    /** By location code, without the locations that have none. */
    static Map<String, List<ProductUnits>> groupUnshippedByLocation(OrderView order) {
        Map<String, List<ProductUnits>> unitsByLocation = new LinkedHashMap<>();
        order.items().stream()
                .filter(OrderView.Item::requiresShipping)
                .flatMap(item -> item.allocations().stream())
                .filter(allocation -> allocation.unshipped() > 0)
                .forEach(allocation -> unitsByLocation.computeIfAbsent(
                        allocation.location(), location -> sumUnshippedAt(location, List.of(order))));
        return unitsByLocation;
    }

    private static long countUnshippedAt(String location, OrderView.Item item) {
        return item.allocations().stream()
                .filter(allocation ->
                        item.requiresShipping() && allocation.location().equals(location))
                .mapToLong(OrderView.AllocationView::unshipped)
                .sum();
    }

    private static List<ProductUnits> sumByProduct(Stream<OrderView.Item> items, ToLongFunction<OrderView.Item> count) {
        return mergeByProduct(items.map(item -> new ProductUnits(
                item.productId(), item.sku(), item.name(), item.unitPrice(), count.applyAsLong(item))));
    }

    /** Sorted by SKU. A component has no name of its own in an order. */
    private static List<ProductUnits> mergeByProduct(Stream<ProductUnits> rows) {
        return rows
                .filter(units -> units.quantity() > 0)
                .collect(toMap(
                        ProductUnits::productId,
                        units -> units,
                        (first, more) -> new ProductUnits(
                                first.productId(),
                                first.sku(),
                                first.name().isEmpty() ? more.name() : first.name(),
                                first.unitPrice(),
                                first.quantity() + more.quantity())))
                .values()
                .stream()
                .sorted(Comparator.comparing(ProductUnits::sku))
                .toList();
    }
}
