package dev.holdfast.product;

import dev.holdfast.catalog.group.ProductGroup;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A group with its variants, oldest first. The image is that of the first variant that has one. */
public record ProductGroupView(
        String code,
        String name,
        @Nullable String imageUrl,
        @Nullable Long minPrice,
        @Nullable Long maxPrice,
        String currency,
        List<Variant> variants) {
    public record Variant(
            long id,
            String sku,
            Map<String, String> options,
            long price,
            ProductView.Status status,
            @Nullable Long stock) {}

    static ProductGroupView of(ProductGroup group, List<ProductView> products, String currency) {
        List<Long> prices = products.stream()
                .map(product -> product.details().price())
                .sorted()
                .toList();
        return new ProductGroupView(
                group.code(),
                group.name(),
                products.stream()
                        .map(product -> product.details().imageUrl())
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null),
                prices.isEmpty() ? null : prices.getFirst(),
                prices.isEmpty() ? null : prices.getLast(),
                currency,
                products.stream()
                        .map(product -> new Variant(
                                product.id(),
                                product.details().sku(),
                                product.details().options(),
                                product.details().price(),
                                product.status(),
                                product.stock()))
                        .toList());
    }
}
