package dev.holdfast.order;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * A product as an order keeps it, whatever later happens in the catalogue.
 *
 * @param components null if it takes its own stock, and empty if it is not tracked
 */
public record OrderedProduct(
        long productId,
        String sku,
        String name,
        boolean requiresShipping,
        @Nullable List<StockComponent> components) {
    public List<StockComponent> listStockComponents() {
        return components != null ? components : List.of(new StockComponent(productId, sku, 1));
    }

    /** Adds {@code quantity} of it, and of what it contains, to {@code quantitiesByProduct}. */
    public void addQuantities(long quantity, Map<Long, Long> quantitiesByProduct) {
        addQuantities(productId, components, quantity, quantitiesByProduct);
    }

    public static @Nullable List<StockComponent> parseComponents(@Nullable String json) {
        return json == null ? null : List.of(JsonMapper.shared().readValue(json, StockComponent[].class));
    }

    public static void addQuantities(
            long productId,
            @Nullable List<StockComponent> components,
            long quantity,
            Map<Long, Long> quantitiesByProduct) {
        quantitiesByProduct.merge(productId, quantity, Long::sum);
        if (components != null) {
            components.forEach(component ->
                    quantitiesByProduct.merge(component.productId(), component.quantity() * quantity, Long::sum));
        }
    }
}
