package dev.holdfast.product;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.catalog.ProductSaleData;
import dev.holdfast.inventory.InventoryLockFacade;
import dev.holdfast.inventory.InventoryService;
import dev.holdfast.inventory.InventoryTransaction;
import dev.holdfast.inventory.InventoryUnitOfWork;
import dev.holdfast.inventory.StockAccessRequest;
import dev.holdfast.inventory.StockQueryService;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.order.ProductPort;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Implements the order module's port with the catalogue and the inventory. */
@Component
class ProductPortAdapter implements ProductPort {
    private final ProductLookupRepository products;
    private final InventoryLockFacade facade;
    private final InventoryService inventory;
    private final LocationService locations;
    private final StockQueryService levels;

    /** The component ids of each bundle that a transaction has loaded. A hint, which saves every other order a query. */
    private final Map<Long, Set<Long>> knownBundles = new ConcurrentHashMap<>();

    ProductPortAdapter(
            ProductLookupRepository products,
            InventoryLockFacade facade,
            InventoryService inventory,
            LocationService locations,
            StockQueryService levels) {
        this.levels = levels;
        this.locations = locations;
        this.products = products;
        this.facade = facade;
        this.inventory = inventory;
    }

    @Override
    public Map<String, Long> findIdsBySku(Set<String> skus) {
        return products.findIdsBySku(skus);
    }

    @Override
    public String resolveLocation(String requestedCode) {
        return requireNonNull(locations.resolveCode(requestedCode));
    }

    @Override
    public void addKnownComponents(Set<Long> productIds) {
        if (!knownBundles.isEmpty()) {
            List.copyOf(productIds).forEach(id -> productIds.addAll(knownBundles.getOrDefault(id, Set.of())));
        }
    }

    @Override
    public List<Long> findIdsWithUnitsToAllocate(List<Long> productIds) {
        return levels.findIdsWithUnitsToAllocate(productIds);
    }

    @Override
    public <T> T execute(Transaction<T> transaction) {
        return facade.execute(toInventoryTransaction(transaction));
    }

    @Override
    public <T> Optional<T> tryExecute(Transaction<T> transaction, Consumer<Set<Long>> onContention) {
        return facade.tryExecute(toInventoryTransaction(transaction), onContention);
    }

    private <T> InventoryTransaction<T> toInventoryTransaction(Transaction<T> transaction) {
        Set<Long> productIds = transaction.getProductIds();
        // The requested quantities do not include components.
        boolean needsExactLevels =
                transaction.needsExactLevels() || productIds.stream().anyMatch(knownBundles::containsKey);
        return new InventoryTransaction<>(
                new StockAccessRequest(productIds, needsExactLevels, transaction::getRequestedQuantities),
                stock -> transaction.apply(
                        new InventorySessionAdapter(stock, products, findIncompleteBundles(stock, needsExactLevels))),
                transaction::save);
    }

    /** Also updates {@link #knownBundles}. */
    private Set<Long> findIncompleteBundles(InventoryUnitOfWork stock, boolean hasExactLevels) {
        Set<Long> incompleteIds = new HashSet<>();
        for (ProductSaleData product : stock.getProducts()) {
            if (product.componentsJson() == null) {
                knownBundles.remove(product.productId());
                continue;
            }
            Set<Long> componentIds = product.parseComponents().stream()
                    .map(component -> requireNonNull(component.productId()))
                    .collect(toSet());
            knownBundles.put(product.productId(), componentIds);
            if (!hasExactLevels || componentIds.stream().anyMatch(id -> stock.findProduct(id) == null)) {
                incompleteIds.add(product.productId());
            }
        }
        return incompleteIds;
    }

    @Override
    public Set<Long> findLockedProductIds(Set<Long> productIds) {
        return inventory.findLockedProductIds(productIds);
    }
}
