package dev.holdfast.inventory;

import static java.util.Objects.requireNonNull;

import dev.holdfast.audit.AuditAction;
import dev.holdfast.audit.AuditLog;
import dev.holdfast.audit.AuditedChange;
import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.catalog.ProductSaleData;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.idempotency.IdempotencyRecordRepository;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Runs a back-office change of stock under the same lock and transaction as a sale, with its audit entries. */
@Component
public class StockChangeExecutor {
    public interface Change<R> {
        /** Changes stock in memory. Returns the step that writes the caller's own rows and creates the response. */
        Supplier<R> apply(InventoryUnitOfWork stock, ProductSaleData product);
    }

    private final InventoryLockFacade facade;
    private final ProductLookupRepository products;
    private final IdempotencyRecordRepository idempotencyRecords;
    private final AuditLog audit;

    StockChangeExecutor(
            InventoryLockFacade facade,
            ProductLookupRepository products,
            IdempotencyRecordRepository idempotencyRecords,
            AuditLog audit) {
        this.audit = audit;
        this.facade = facade;
        this.products = products;
        this.idempotencyRecords = idempotencyRecords;
    }

    /** See {@link InventoryTransaction} for {@code apply} and {@code save}. */
    public <T> T executeAll(
            AuditAction action, Set<Long> productIds, Function<InventoryUnitOfWork, T> apply, Consumer<T> save) {
        record Applied<T>(T result, List<AuditedChange> differences) {}
        return facade.executeWithLock(
                        productIds,
                        stock -> {
                            var stockAudit = new StockAudit(stock, productIds);
                            T result = apply.apply(stock);
                            return new Applied<>(result, stockAudit.listDifferences(action));
                        },
                        applied -> {
                            audit.recordDifferences(applied.differences());
                            save.accept(applied.result());
                        })
                .result();
    }

    public <R> R execute(AuditAction action, long productId, Change<R> change) {
        AtomicReference<R> response = new AtomicReference<>();
        var _ = executeAll(
                action,
                Set.of(productId),
                stock -> {
                    ProductSaleData product = stock.findProduct(productId);
                    if (product == null) {
                        throw ApiException.notFound("product", productId);
                    }
                    return change.apply(stock, product);
                },
                save -> response.set(save.get()));
        return requireNonNull(response.get());
    }

    /** Repeats the first response to a {@code key} that has been used. */
    public <R> R executeOnce(
            AuditAction action,
            @Nullable Long productId,
            @Nullable String sku,
            IdempotencyKey key,
            Class<R> responseType,
            Change<R> change) {
        Optional<ProductSaleData> found = products.findByIdOrSku(productId, sku);
        if (found.isEmpty()) {
            // The SKU may have been renamed since the first attempt succeeded.
            return idempotencyRecords
                    .findResponse(key, responseType)
                    .orElseThrow(() -> ApiException.unknownProduct(productId, sku));
        }
        return execute(action, found.get().productId(), (stock, product) -> {
            Optional<R> firstResponse = idempotencyRecords.findResponse(key, responseType);
            if (firstResponse.isPresent()) {
                return firstResponse::get;
            }
            requireOwnStock(product);
            Supplier<R> save = change.apply(stock, product);
            return () -> {
                R response = save.get();
                idempotencyRecords.saveResponse(key, response);
                return response;
            };
        });
    }

    public static void requireOwnStock(ProductSaleData product) {
        if (!product.hasOwnStock()) {
            throw ApiException.invalid(
                    "sku",
                    product.sku() + " has no stock of its own, because it is "
                            + (product.trackInventory() ? "a bundle" : "not tracked"));
        }
    }
}
