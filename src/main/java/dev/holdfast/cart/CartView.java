package dev.holdfast.cart;

import dev.holdfast.catalog.ProductDetails;
import dev.holdfast.product.ProductView;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cart with current prices and stock. An {@code unavailable} line is discontinued or a draft, and is not in the total. */
record CartView(String customerId, List<Line> items, long total, String currency) {
    @Schema(name = "CartItem")
    record Line(
            long productId,
            String sku,
            String name,
            @Nullable String imageUrl,
            long quantity,
            long unitPrice,
            @Nullable Long stock,
            ProductView.Status status,
            boolean unavailable) {

        static Line of(ProductView product, long quantity) {
            ProductDetails details = product.details();
            return new Line(
                    product.id(),
                    details.sku(),
                    details.name(),
                    details.imageUrl(),
                    quantity,
                    details.price(),
                    product.stock(),
                    product.status(),
                    !product.status().isListed());
        }
    }
}
