package dev.holdfast.order.command;

import dev.holdfast.order.ChangeContext;
import dev.holdfast.order.LinePrice;
import dev.holdfast.order.Order;
import dev.holdfast.order.OrderFulfilment;
import dev.holdfast.order.OrderLine;
import dev.holdfast.order.OrderedProduct;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.StockComponent;
import dev.holdfast.order.UnitSelection;
import dev.holdfast.order.request.CreateShipmentRequest;
import dev.holdfast.order.request.ExchangeRequest;
import dev.holdfast.order.request.ReallocationRequest;
import dev.holdfast.platform.error.ErrorCode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks each fulfilment command against the stock, and then applies it to its order. */
final class FulfilmentCommandHandler {
    private final ProductPort.InventorySession inventory;
    private final ProductResolver products;

    FulfilmentCommandHandler(ProductPort.InventorySession inventory, ProductResolver products) {
        this.inventory = inventory;
        this.products = products;
    }

    void handle(Order order, OrderCommand.Fulfil command, ChangeContext context) {
        var fulfilment = new OrderFulfilment(order, context);
        switch (command) {
            case OrderCommand.Ship ship ->
                fulfilment.ship(
                        requireOnHand(fulfilment.selectForShipment(resolveOptionalLocation(ship.location()), null)),
                        null,
                        null);
            case OrderCommand.CreateShipment create -> createShipment(order, fulfilment, create.request());
            case OrderCommand.RemoveItems remove ->
                fulfilment.removeItems(
                        products.sumQuantities(order, remove.items()),
                        remove.request().restock(),
                        remove.request().refundAmount());
            case OrderCommand.ReturnItems returned ->
                fulfilment.returnItems(
                        products.sumQuantities(order, returned.items()),
                        returned.request().restock()
                                ? inventory.resolveLocation(returned.request().location())
                                : null,
                        returned.request().refundAmount());
            case OrderCommand.Reallocate reallocate -> reallocate(order, fulfilment, reallocate.request());
            case OrderCommand.Exchange exchange -> exchange(order, fulfilment, exchange.request(), context.now());
        }
    }

    private void createShipment(Order order, OrderFulfilment fulfilment, CreateShipmentRequest request) {
        List<UnitSelection> units = fulfilment.selectForShipment(
                resolveOptionalLocation(request.location()),
                request.items() == null ? null : products.sumQuantities(order, request.items()));
        if (units.isEmpty()) {
            throw ErrorCode.MORE_THAN_ORDERED.createException("The order has no unshipped units"
                    + (request.location() == null ? "." : " at " + request.location() + "."));
        }
        fulfilment.ship(requireOnHand(units), request.carrier(), request.trackingNumber());
    }

    private void reallocate(Order order, OrderFulfilment fulfilment, ReallocationRequest request) {
        Map<Long, Long> quantities = products.sumQuantities(order, request.items());
        List<UnitSelection> units =
                fulfilment.selectForReallocation(inventory.resolveLocation(request.from()), quantities);
        // Only for its OUT_OF_STOCK.
        StockAllocator.allocate(
                units.stream()
                        .map(selection -> toRequestedItem(selection.line().getProduct(), selection.quantity()))
                        .toList(),
                inventory.getAvailability(request.to()),
                false);
        fulfilment.reallocate(units, inventory.resolveLocation(request.to()));
    }

    private void exchange(Order order, OrderFulfilment fulfilment, ExchangeRequest request, Instant now) {
        List<ExchangeRequest.Item> items = request.items();
        boolean returnsUnits = fulfilment.validateExchange(products.sumQuantities(order, items), items.size());
        String restockLocation = request.restock() && returnsUnits
                ? inventory.resolveLocation(request.location())
                : resolveOptionalLocation(request.location());

        List<OrderedProduct> newProducts = items.stream()
                .map(item -> products.getProductOnSale(item.toReplacement(), inventory, now)
                        .ordered())
                .toList();
        List<RequestedItem> newItems = IntStream.range(0, items.size())
                .mapToObj(index ->
                        toRequestedItem(newProducts.get(index), items.get(index).quantity()))
                .toList();
        // Allocated together, so that the replacements come from one location if they can.
        List<OrderLine> newLines = StockAllocator.allocate(newItems, inventory.getAvailability(null), false);

        List<Long> replacedIds = products.resolveOrderedProducts(order, items);
        List<OrderFulfilment.Replacement> replacements = new ArrayList<>();
        for (int index = 0; index < items.size(); index++) {
            replacements.add(new OrderFulfilment.Replacement(replacedIds.get(index), newLines.get(index)));
        }
        fulfilment.exchange(replacements, request.restock(), request.restock() ? restockLocation : null);
    }

    private static RequestedItem toRequestedItem(OrderedProduct product, long quantity) {
        return new RequestedItem(product, List.of(), quantity, LinePrice.ZERO);
    }

    private List<UnitSelection> requireOnHand(List<UnitSelection> units) {
        Map<List<Object>, Long> quantities = new HashMap<>();
        for (UnitSelection selection : units) {
            String location = selection.allocation().getLocation();
            for (StockComponent component : selection.line().getProduct().listStockComponents()) {
                long quantity = quantities.merge(
                        List.of(component.productId(), location),
                        component.quantity() * selection.quantity(),
                        Long::sum);
                long onHand = inventory.getOnHand(component.productId(), location);
                if (onHand < quantity) {
                    throw ErrorCode.STOCK_PROMISED.createException(
                            "The shipment needs %d of %s at %s, but %d are on hand. Receive it, reallocate it, or remove it from the order."
                                    .formatted(quantity, component.sku(), location, onHand));
                }
            }
        }
        return units;
    }

    private @Nullable String resolveOptionalLocation(@Nullable String requestedCode) {
        return requestedCode == null ? null : inventory.resolveLocation(requestedCode);
    }
}
