package dev.holdfast.cart;

import dev.holdfast.order.request.PlaceOrderRequest;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ApiException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Quantities by product id. A cart reserves no stock. */
record Cart(long version, Map<Long, Long> quantities) {
    /** Not stored yet. */
    static final Cart NONE = new Cart(0, Map.of());

    Cart withQuantity(long productId, long quantity) {
        Map<Long, Long> changed = new LinkedHashMap<>(quantities);
        changed.put(productId, quantity);
        if (changed.size() > RequestLimits.MAX_LINES_PER_ORDER) {
            throw ApiException.invalid("cart", "must have at most " + RequestLimits.MAX_LINES_PER_ORDER + " lines");
        }
        return new Cart(version, changed);
    }

    Cart withoutProduct(long productId) {
        Map<Long, Long> changed = new LinkedHashMap<>(quantities);
        changed.remove(productId);
        return new Cart(version, changed);
    }

    List<PlaceOrderRequest.Item> toOrderItems() {
        return quantities.entrySet().stream()
                .map(line -> PlaceOrderRequest.Item.atCataloguePrice(line.getKey(), line.getValue()))
                .toList();
    }
}
