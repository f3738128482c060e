package dev.holdfast.product;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.holdfast.catalog.BundleComponent;
import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.catalog.ProductSaleData;
import dev.holdfast.inventory.InventoryUnitOfWork;
import dev.holdfast.order.OrderedProduct;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.StockComponent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Derives the sale rules of the products that one transaction has loaded, each once. */
final class ProductSnapshotFactory {
    private final InventoryUnitOfWork stock;
    private final ProductLookupRepository products;
    private final Map<Long, ProductPort.ProductSnapshot> snapshots = new HashMap<>();
    private final Map<String, List<ProductLookupRepository.LimitGroupMember>> membersByGroup = new HashMap<>();

    ProductSnapshotFactory(InventoryUnitOfWork stock, ProductLookupRepository products) {
        this.stock = stock;
        this.products = products;
    }

    ProductPort.ProductSnapshot getSnapshot(long productId) {
        return snapshots.computeIfAbsent(productId, id -> createSnapshot(getProduct(id)));
    }

    /** A bundle is on sale once it and all its components are, and counts against the limits of each. */
    private ProductPort.ProductSnapshot createSnapshot(ProductSaleData product) {
        List<StockComponent> components = new ArrayList<>(0);
        List<ProductPort.PurchaseLimit> limits = new ArrayList<>(0);
        addLimit(product, limits);
        boolean isListed = product.isListed();
        Instant saleStartsAt = product.saleStartsAt();
        for (BundleComponent entry : product.parseComponents()) {
            ProductSaleData component = getProduct(requireNonNull(entry.productId()));
            components.add(new StockComponent(component.productId(), component.sku(), entry.quantity()));
            addLimit(component, limits);
            isListed &= component.isListed();
            if (component.saleStartsAt() != null
                    && (saleStartsAt == null || component.saleStartsAt().isAfter(saleStartsAt))) {
                saleStartsAt = component.saleStartsAt();
            }
        }
        var ordered = new OrderedProduct(
                product.productId(),
                product.sku(),
                product.name(),
                product.requiresShipping(),
                product.hasOwnStock() ? null : components);
        return new ProductPort.ProductSnapshot(ordered, product.price(), isListed, saleStartsAt, limits);
    }

    /** In a group, the lowest limit of any member holds for all members. */
    private void addLimit(ProductSaleData product, List<ProductPort.PurchaseLimit> limits) {
        if (product.limitGroup() != null) {
            List<ProductLookupRepository.LimitGroupMember> members =
                    membersByGroup.computeIfAbsent(product.limitGroup(), products::findLimitGroupMembers);
            members.stream()
                    .map(ProductLookupRepository.LimitGroupMember::limitPerCustomer)
                    .filter(Objects::nonNull)
                    .min(Comparator.naturalOrder())
                    .ifPresent(quantity -> limits.add(new ProductPort.PurchaseLimit(
                            product.sku(),
                            quantity,
                            members.stream()
                                    .map(ProductLookupRepository.LimitGroupMember::productId)
                                    .collect(toSet()))));
        } else if (product.limitPerCustomer() != null) {
            limits.add(new ProductPort.PurchaseLimit(
                    product.sku(), product.limitPerCustomer(), Set.of(product.productId())));
        }
    }

    private ProductSaleData getProduct(long productId) {
        return requireNonNull(stock.findProduct(productId));
    }
}
