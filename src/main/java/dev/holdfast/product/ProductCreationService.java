package dev.holdfast.product;

import dev.holdfast.catalog.ProductDetails;
import dev.holdfast.catalog.ProductService;
import dev.holdfast.catalog.VersionedProduct;
import dev.holdfast.inventory.InventoryService;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.ledger.MovementSource;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.idempotency.IdempotentExecutor;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.security.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Creates a product and receives its initial stock, in one transaction. */
@Service
public class ProductCreationService {
    private final ProductService catalog;
    private final InventoryService inventory;
    private final IdempotentExecutor idempotency;

    ProductCreationService(ProductService catalog, InventoryService inventory, IdempotentExecutor idempotency) {
        this.idempotency = idempotency;
        this.catalog = catalog;
        this.inventory = inventory;
    }

    public long createProduct(ProductDetails details, long stock, @Nullable String idempotencyKey, Caller caller) {
        RequestValidation.requireRange("stock", stock, 0, RequestLimits.MAX_UNITS_PER_LEVEL);
        if (stock > 0 && !details.hasOwnStock()) {
            throw ApiException.invalid("stock", "must be absent for a bundle, and for a product that is not tracked");
        }
        if (stock > 0) {
            caller.requireScope(Scope.STOCK_WRITE, "A new product's stock");
        }
        return idempotency.executeOnce(idempotencyKey, "product", List.of(details, stock), Long.class, () -> {
            VersionedProduct product = catalog.createProduct(details);
            inventory.receiveInitialStock(
                    List.of(new InventoryService.InitialStock(product, stock)),
                    LocationService.MAIN,
                    new MovementSource(caller.actor(), null, InventoryService.FIRST_STOCK_NOTE));
            return product.id();
        });
    }
}
