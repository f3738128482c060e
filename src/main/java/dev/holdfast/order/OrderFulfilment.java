package dev.holdfast.order;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.holdfast.event.EventType;
import dev.holdfast.order.payment.Refund;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ApiException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What can happen to the units of an order. Quantities are by product id. A method that throws has changed nothing. */
public final class OrderFulfilment {
    private static final int MAX_DETAIL_CHARS = 1_000;

    /** An ordered product, and the allocated line that replaces as many units of it. */
    public record Replacement(long productId, OrderLine line) {}

    private final Order order;
    private final ChangeContext context;

    public OrderFulfilment(Order order, ChangeContext context) {
        this.order = order;
        this.context = context;
    }

    /** The units to ship: by default all that are unshipped, and by default from any location. */
    public List<UnitSelection> selectForShipment(@Nullable String location, @Nullable Map<Long, Long> quantities) {
        requirePaid("Only a paid order can be shipped.");
        if (location != null
                && order.getLines().stream()
                        .flatMap(line -> line.getAllocations().stream())
                        .noneMatch(allocation -> allocation.getLocation().equals(location))) {
            throw ApiException.invalid("location", "must be one that this order is allocated to, not " + location);
        }
        ToLongFunction<Allocation> shippableCount = allocation -> !allocation.isBackordered()
                        && (location == null || allocation.getLocation().equals(location))
                ? allocation.getUnshipped()
                : 0;
        List<OrderLine> lines = order.getLines().stream()
                .filter(line -> line.getProduct().requiresShipping())
                .toList();
        if (quantities == null) {
            return UnitSelection.selectUnshipped(lines, location).stream()
                    .filter(selection -> !selection.allocation().isBackordered())
                    .toList();
        }
        List<UnitSelection> units =
                UnitSelection.selectExactly(lines, quantities, shippableCount).reversed();
        if (location == null) {
            requireUnambiguousLocations(quantities);
        }
        return units;
    }

    /** A guess would deduct the units from the wrong location's stock. */
    private void requireUnambiguousLocations(Map<Long, Long> quantities) {
        selectForShipment(null, null).stream()
                .collect(groupingBy(selection -> selection.line().getProductId()))
                .forEach((productId, unshipped) -> {
                    if (quantities.getOrDefault(productId, Long.MAX_VALUE) < sumQuantities(unshipped)
                            && groupByLocation(unshipped).size() > 1) {
                        throw ApiException.invalid(
                                "location",
                                "is required, because "
                                        + unshipped.getFirst().line().getSku() + " has unshipped units at several");
                    }
                });
    }

    /** Creates one shipment for each location among the units. */
    public void ship(List<UnitSelection> units, @Nullable String carrier, @Nullable String trackingNumber) {
        Map<String, List<UnitSelection>> unitsByLocation = groupByLocation(units);
        boolean shipsEverything = sumQuantities(units) == sumQuantities(selectForShipment(null, null));
        if (!shipsEverything
                && order.getShipments().size() + unitsByLocation.size() > RequestLimits.MAX_SHIPMENTS_PER_ORDER) {
            throw ApiException.invalid(
                    "items",
                    "must be all unshipped units, because the order has " + RequestLimits.MAX_SHIPMENTS_PER_ORDER
                            + " shipments");
        }
        unitsByLocation.forEach((location, selections) -> {
            Map<Long, Shipment.Item> items = new LinkedHashMap<>();
            for (UnitSelection selection : selections) {
                selection.allocation().markShipped(selection.quantity());
                OrderLine line = selection.line();
                items.merge(
                        line.getProductId(),
                        new Shipment.Item(line.getProductId(), line.getSku(), selection.quantity()),
                        (first, more) ->
                                new Shipment.Item(first.productId(), first.sku(), first.quantity() + more.quantity()));
            }
            int number = order.getShipments().isEmpty()
                    ? 0
                    : order.getShipments().getLast().number() + 1;
            var shipment = new Shipment(
                    order.getHeader().id(),
                    number,
                    location,
                    items.values().stream()
                            .sorted(Comparator.comparingLong(Shipment.Item::productId))
                            .toList(),
                    carrier,
                    trackingNumber,
                    context.actor(),
                    context.now());
            order.getShipments().add(shipment);
            order.getChanges().newShipments.add(shipment);
            order.addEvent(EventType.SHIPMENT_CREATED, shipment);
        });
        order.changeStock(StockChange.Type.SHIP, units, context.actor());
        order.getChanges().hasModifiedLines = true;
        updateStatus();
    }

    public List<UnitSelection> selectForReallocation(String from, Map<Long, Long> quantities) {
        if (order.getState().status() == OrderStatus.CANCELLED) {
            throw order.createStateException("It has no units to reallocate.");
        }
        return selectUnshippedAt(from, quantities);
    }

    /** The caller has checked that {@code to} can supply the units. */
    public void reallocate(List<UnitSelection> units, String to) {
        moveUnits(units, to);
        order.registerUpdate(
                TimelineEntry.Action.REALLOCATED,
                describe(units) + " from " + units.getFirst().allocation().getLocation() + " to " + to,
                context);
    }

    /** Allocates backordered units of the product as far as {@code stock} has them. */
    public void fillBackorder(long productId, ProductPort.StockAvailability stock) {
        for (String location : stock.getLocations()) {
            long backordered = order.getLines().stream()
                    .filter(line -> line.getProductId() == productId)
                    .mapToLong(line -> line.sum(Allocation::getBackordered))
                    .sum();
            long quantity = Math.min(backordered, stock.getSellableQuantity(productId, location));
            if (quantity > 0) {
                List<UnitSelection> units = selectUnshippedAt(Allocation.BACKORDERED, Map.of(productId, quantity));
                moveUnits(units, location);
                order.registerUpdate(
                        TimelineEntry.Action.BACKORDER_FILLED, describe(units) + " from " + location, context);
            }
        }
    }

    private void moveUnits(List<UnitSelection> units, String to) {
        boolean isPaid = order.getState().status() != OrderStatus.PENDING_PAYMENT;
        order.changeStock(isPaid ? StockChange.Type.RESTOCK : StockChange.Type.RELEASE, units, context.actor());
        for (UnitSelection selection : units) {
            order.changeStock(StockChange.Type.RESERVE, selection, to, context.actor());
            if (isPaid) {
                order.changeStock(StockChange.Type.SELL, selection, to, context.actor());
            }
            selection.line().reallocate(selection.allocation(), to, selection.quantity());
        }
        order.getChanges().hasModifiedLines = true;
    }

    /** Returns the amount refunded. Removing every unit cancels the order. */
    public long removeItems(Map<Long, Long> quantities, boolean restock, @Nullable Long refundAmount) {
        requirePaid("Units can be removed only from a paid order.");
        List<UnitSelection> units = selectUnshippedAt(null, quantities);
        long amount = resolveRefundAmount(units, refundAmount);
        removeUnits(units, restock);
        order.registerUpdate(TimelineEntry.Action.UNITS_REMOVED, describe(units), context);
        updateStatus();
        order.refund(amount, Refund.Reason.REMOVAL, context);
        return amount;
    }

    /** Returns the amount refunded. Without a {@code restockLocation}, the units are not fit for sale. */
    public long returnItems(Map<Long, Long> quantities, @Nullable String restockLocation, @Nullable Long refundAmount) {
        requirePaid("Only shipped units can be returned.");
        List<UnitSelection> units =
                UnitSelection.selectExactly(order.getLines(), quantities, Allocation::getReturnable);
        long amount = resolveRefundAmount(units, refundAmount);
        returnUnits(units, restockLocation);
        order.addTimelineEntry(TimelineEntry.Action.UNITS_RETURNED, describe(units), null, context);
        order.registerEvent(EventType.ORDER_RETURNED, null);
        order.refund(amount, Refund.Reason.RETURN, context);
        return amount;
    }

    /** Validates an exchange, and returns whether any of its units have shipped. */
    public boolean validateExchange(Map<Long, Long> quantities, int replacementCount) {
        requirePaid("Units can be exchanged only on a paid order.");
        if (order.getLines().stream()
                                .filter(line -> line.getCarriedValue() != null)
                                .count()
                        + replacementCount
                > RequestLimits.MAX_REPLACEMENT_LINES_PER_ORDER) {
            throw ApiException.invalid(
                    "items",
                    "would give the order more than " + RequestLimits.MAX_REPLACEMENT_LINES_PER_ORDER
                            + " replacement lines");
        }
        UnitSelection.selectExactly(
                order.getLines(), quantities, allocation -> allocation.getUnshipped() + allocation.getReturnable());
        Map<Long, Long> unshipped = sumUnshipped(order.getLines());
        return quantities.entrySet().stream()
                .anyMatch(entry -> entry.getValue() > unshipped.getOrDefault(entry.getKey(), 0L));
    }

    /** Replaces unshipped units first, and then shipped ones. Call {@link #validateExchange} before. */
    public void exchange(List<Replacement> replacements, boolean restock, @Nullable String restockLocation) {
        var calculator = new RefundCalculator(order.getHeader(), order.getLines());
        Map<Long, List<OrderLine>> linesByProduct =
                order.getLines().stream().collect(groupingBy(OrderLine::getProductId));
        List<UnitSelection> replacedUnits = new ArrayList<>();
        List<OrderLine> newLines = new ArrayList<>();
        for (Replacement replacement : replacements) {
            long productId = replacement.productId();
            long quantity = replacement.line().getQuantity();
            List<OrderLine> lines = linesByProduct.getOrDefault(productId, List.of());
            long unshippedCount = Math.min(quantity, sumUnshipped(lines).getOrDefault(productId, 0L));
            List<UnitSelection> unshipped =
                    UnitSelection.selectExactly(lines, Map.of(productId, unshippedCount), Allocation::getUnshipped);
            List<UnitSelection> shipped = UnitSelection.selectExactly(
                    lines, Map.of(productId, quantity - unshippedCount), Allocation::getReturnable);
            List<UnitSelection> units =
                    Stream.concat(unshipped.stream(), shipped.stream()).toList();
            long value = calculator.calculateValue(units);
            removeUnits(unshipped, restock);
            returnUnits(shipped, restockLocation);
            units.forEach(selection -> selection.line().markExchanged(selection.quantity()));
            replacedUnits.addAll(units);
            newLines.add(new OrderLine(
                    replacement.line().getProduct(),
                    LinePrice.ZERO,
                    replacement.line().getAllocations(),
                    value,
                    0));
        }
        order.getLines().addAll(newLines);
        List<UnitSelection> newUnits = UnitSelection.selectUnshipped(newLines, null);
        order.changeStock(StockChange.Type.RESERVE, newUnits, context.actor());
        order.changeStock(StockChange.Type.SELL, newUnits, context.actor());
        order.changeState(order.getState().asPaid(context.now()), null);
        order.registerUpdate(
                TimelineEntry.Action.UNITS_EXCHANGED, describe(replacedUnits) + " for " + describe(newUnits), context);
        updateStatus();
    }

    private void removeUnits(List<UnitSelection> units, boolean restock) {
        order.reverseSale(units, restock, context);
        units.forEach(selection -> selection.allocation().markRemoved(selection.quantity()));
        order.getChanges().hasModifiedLines = true;
    }

    private void returnUnits(List<UnitSelection> units, @Nullable String restockLocation) {
        for (UnitSelection selection : units) {
            selection.allocation().markReturned(selection.quantity());
            if (restockLocation != null) {
                order.changeStock(StockChange.Type.RETURN, selection, restockLocation, context.actor());
            }
        }
        order.getChanges().hasModifiedLines = true;
    }

    private long resolveRefundAmount(List<UnitSelection> units, @Nullable Long requestedAmount) {
        if (requestedAmount != null) {
            order.getAccount().requireRefundable(requestedAmount, null);
            return requestedAmount;
        }
        return Math.min(
                new RefundCalculator(order.getHeader(), order.getLines()).calculateRefund(units),
                order.getAccount().getRefundable());
    }

    /** A paid order with no unshipped units is shipped, or cancelled if none ever shipped. */
    void updateStatus() {
        if (order.getState().status() != OrderStatus.PAID) {
            return;
        }
        deliverUnitsWithoutShipping();
        if (!order.selectUnshipped(null).isEmpty()) {
            return;
        }
        if (!order.hasShippedUnits()) {
            order.markCancelled(CancelReason.REQUESTED, context);
        } else {
            order.changeState(order.getState().asShipped(context.now()), EventType.ORDER_SHIPPED);
        }
    }

    /** They count as shipped with the first shipment, or as soon as nothing else is left to ship. */
    private void deliverUnitsWithoutShipping() {
        List<UnitSelection> unshipped = order.selectUnshipped(null);
        List<UnitSelection> units = unshipped.stream()
                .filter(selection -> !selection.line().getProduct().requiresShipping())
                .toList();
        if (!units.isEmpty() && (units.size() == unshipped.size() || order.hasShippedUnits())) {
            units.forEach(selection -> selection.allocation().markShipped(selection.quantity()));
            order.changeStock(StockChange.Type.SHIP, units, context.actor());
            order.getChanges().hasModifiedLines = true;
        }
    }

    private List<UnitSelection> selectUnshippedAt(@Nullable String location, Map<Long, Long> quantities) {
        return UnitSelection.selectExactly(
                order.getLines(),
                quantities,
                allocation ->
                        location == null || allocation.getLocation().equals(location) ? allocation.getUnshipped() : 0);
    }

    private void requirePaid(String rule) {
        OrderStatus status = order.getState().status();
        if (status != OrderStatus.PAID && status != OrderStatus.SHIPPED) {
            throw order.createStateException(rule);
        }
    }

    private static Map<Long, Long> sumUnshipped(List<OrderLine> lines) {
        return lines.stream()
                .collect(groupingBy(
                        OrderLine::getProductId, Collectors.summingLong(line -> line.sum(Allocation::getUnshipped))));
    }

    private static Map<String, List<UnitSelection>> groupByLocation(List<UnitSelection> units) {
        return units.stream()
                .collect(groupingBy(
                        selection -> selection.allocation().getLocation(), LinkedHashMap::new, Collectors.toList()));
    }

    private static long sumQuantities(List<UnitSelection> units) {
        return units.stream().mapToLong(UnitSelection::quantity).sum();
    }

    private static String describe(List<UnitSelection> units) {
        String text = units.stream()
                .map(selection ->
                        selection.quantity() + " × " + selection.line().getSku())
                .collect(joining(", "));
        return text.length() <= MAX_DETAIL_CHARS
                ? text
                : text.substring(0, text.lastIndexOf(", ", MAX_DETAIL_CHARS)) + ", …";
    }
}
