package dev.holdfast.order.command;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.order.LinePrice;
import dev.holdfast.order.OrderedProduct;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.request.Charge;
import dev.holdfast.order.request.PlaceOrderRequest;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The items of a new order, added up by product and priced. */
final class OrderDraft {
    private final Map<Long, RequestedItem> items = new LinkedHashMap<>();

    void addItem(ProductPort.ProductSnapshot snapshot, PlaceOrderRequest.Item item) {
        OrderedProduct product = snapshot.ordered();
        var price = new LinePrice(
                requireNonNullElse(item.unitPrice(), snapshot.price()),
                requireNonNullElse(item.discount(), 0L),
                requireNonNullElse(item.tax(), 0L));
        if (price.calculateTotal(item.quantity()) < 0) {
            throw ApiException.invalid("discount", "must not make the line total of " + product.sku() + " negative");
        }
        RequestedItem sum = items.merge(
                product.productId(),
                new RequestedItem(product, snapshot.limits(), item.quantity(), price),
                OrderDraft::mergeItems);
        if (sum.quantity() > RequestLimits.MAX_UNITS_PER_LINE) {
            throw ApiException.invalid(
                    "items",
                    "must add up to at most " + RequestLimits.MAX_UNITS_PER_LINE + " units of " + product.sku());
        }
    }

    Collection<RequestedItem> getItems() {
        return items.values();
    }

    long calculateTotal(List<Charge> charges, @Nullable Long expectedTotal) {
        long total = 0;
        for (Charge charge : charges) {
            total += charge.amount();
        }
        for (RequestedItem item : items.values()) {
            total += item.price().calculateTotal(item.quantity());
            if (total > RequestLimits.MAX_ORDER_TOTAL) {
                throw ApiException.invalid("total", "must be at most " + RequestLimits.MAX_ORDER_TOTAL);
            }
        }
        if (total < 0) {
            throw ApiException.invalid("charges", "must not make the total negative, but it is " + total);
        }
        if (expectedTotal != null && expectedTotal != total) {
            throw ErrorCode.PRICE_CHANGED.createException(
                    "expectedTotal is " + expectedTotal + ", but the total is " + total + ".", "total", total);
        }
        return total;
    }

    private static RequestedItem mergeItems(RequestedItem first, RequestedItem second) {
        LinePrice price = first.price();
        if (price.unitPrice() != second.price().unitPrice()) {
            throw ApiException.invalid(
                    "items",
                    "must have one unitPrice for %s, not %d and %d"
                            .formatted(
                                    first.product().sku(),
                                    price.unitPrice(),
                                    second.price().unitPrice()));
        }
        return new RequestedItem(
                first.product(),
                first.limits(),
                first.quantity() + second.quantity(),
                new LinePrice(
                        price.unitPrice(),
                        price.discount() + second.price().discount(),
                        price.tax() + second.price().tax()));
    }
}
