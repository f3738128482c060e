package dev.holdfast.order.limit;

import dev.holdfast.order.OrderLine;
import dev.holdfast.order.OrderedProduct;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.StockComponent;
import dev.holdfast.order.command.RequestedItem;
import dev.holdfast.platform.HoldfastProperties;
import dev.holdfast.platform.error.ErrorCode;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one customer has ordered, as far as a limit depends on it. A limit spans many orders, so each order under one
 * increments the version of the customer's row, and of two concurrent orders only one commits.
 */
public final class CustomerPurchases {
    private final String customerId;

    /** 0 if the customer has no row. */
    private final long version;

    private final Map<Long, Long> quantitiesByProduct = new HashMap<>();
    private long unpaidOrderCount;
    private long unpaidUnitCount;
    private boolean isModified;

    CustomerPurchases(String customerId, long version) {
        this.customerId = customerId;
        this.version = version;
    }

    public void requireWithinLimits(
            Collection<RequestedItem> items, HoldfastProperties.@Nullable ShopperLimits shopperLimits) {
        Map<Long, Long> requested = new HashMap<>();
        items.forEach(item -> item.product().addQuantities(item.quantity(), requested));
        for (RequestedItem item : items) {
            for (ProductPort.PurchaseLimit limit : item.limits()) {
                long ordered = sumLimitedQuantities(limit, quantitiesByProduct);
                if (ordered + sumLimitedQuantities(limit, requested) > limit.quantity()) {
                    throw ErrorCode.PURCHASE_LIMIT.createException(
                            "%s is limited to %d per customer, and this customer has ordered %d."
                                    .formatted(limit.sku(), limit.quantity(), ordered),
                            "remaining",
                            Math.max(limit.quantity() - ordered, 0));
                }
            }
        }
        long unitCount = items.stream().mapToLong(RequestedItem::quantity).sum();
        if (shopperLimits != null
                && (unpaidOrderCount >= shopperLimits.unpaidOrders()
                        || unpaidUnitCount + unitCount > shopperLimits.unpaidUnits())) {
            throw ErrorCode.PURCHASE_LIMIT.createException(
                    "A shopper can have at most %d unpaid orders, with %d units in all. Pay or cancel one, or order fewer."
                            .formatted(shopperLimits.unpaidOrders(), shopperLimits.unpaidUnits()));
        }
    }

    public void addNewOrder(List<OrderLine> lines) {
        lines.forEach(line -> line.getProduct().addQuantities(line.getQuantity(), quantitiesByProduct));
        addUnpaidOrders(1, lines.stream().mapToLong(OrderLine::getQuantity).sum());
        isModified = true;
    }

    void addOrderedQuantity(long productId, @Nullable List<StockComponent> components, long quantity) {
        OrderedProduct.addQuantities(productId, components, quantity, quantitiesByProduct);
    }

    void addUnpaidOrders(long orderCount, long unitCount) {
        unpaidOrderCount += orderCount;
        unpaidUnitCount += unitCount;
    }

    String getCustomerId() {
        return customerId;
    }

    long getVersion() {
        return version;
    }

    boolean isModified() {
        return isModified;
    }

    private static long sumLimitedQuantities(ProductPort.PurchaseLimit limit, Map<Long, Long> quantities) {
        return limit.productIds().stream()
                .mapToLong(id -> quantities.getOrDefault(id, 0L))
                .sum();
    }
}
