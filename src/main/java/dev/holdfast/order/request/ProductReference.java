package dev.holdfast.order.request;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names a product by exactly one of its id and its SKU. */
public interface ProductReference {
    @Nullable
    Long productId();

    @Nullable
    String sku();

    long quantity();

    default @Nullable Long findProductId(Map<String, Long> idsBySku) {
        return sku() == null ? productId() : idsBySku.get(sku());
    }
}
