package dev.holdfast.product;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.holdfast.catalog.ProductDetails;
import dev.holdfast.catalog.VersionedProduct;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A product with its stock, as callers see it.
 *
 * @param stock null if it is not tracked
 * @param expectedAt with the status {@code BACKORDER}, when its next units are expected
 */
public record ProductView(
        long id,
        @JsonUnwrapped ProductDetails details,
        String currency,
        Status status,
        @Nullable Long stock,
        @Nullable Instant expectedAt,
        @JsonIgnore long version) {
    public enum Status {
        ON_SALE,
        SOLD_OUT,
        DISCONTINUED,
        DRAFT,
        SCHEDULED,
        BACKORDER;

        /** Whether callers without a key may see the product. */
        public boolean isListed() {
            return this != DISCONTINUED && this != DRAFT;
        }
    }

    static ProductView of(VersionedProduct product, ProductStockRepository.StockRow row, String currency, Instant now) {
        Status status = getStatus(product, row, now);
        return new ProductView(
                product.id(),
                product.details(),
                currency,
                status,
                row.stock(),
                status == Status.BACKORDER ? row.expectedAt() : null,
                product.version());
    }

    /** {@link ProductStockRepository} filters by the same rule. */
    private static Status getStatus(VersionedProduct product, ProductStockRepository.StockRow row, Instant now) {
        if (!product.isListed()) {
            return product.discontinued() ? Status.DISCONTINUED : Status.DRAFT;
        }
        if (Stream.of(product.details().saleStartsAt(), row.componentSaleStartsAt())
                .anyMatch(start -> start != null && now.isBefore(start))) {
            return Status.SCHEDULED;
        }
        return row.stock() == null || row.stock() > 0
                ? Status.ON_SALE
                : row.acceptsBackorders() ? Status.BACKORDER : Status.SOLD_OUT;
    }
}
