package dev.holdfast.order.command;

import static java.util.stream.Collectors.toMap;

import dev.holdfast.order.Order;
import dev.holdfast.order.OrderLine;
import dev.holdfast.order.OrderedProduct;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.request.ProductReference;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the products that a request names. */
public final class ProductResolver {
    private final Map<String, Long> idsBySku;

    public ProductResolver(Map<String, Long> idsBySku) {
        this.idsBySku = idsBySku;
    }

    ProductPort.ProductSnapshot getProductOnSale(
            ProductReference item, ProductPort.InventorySession inventory, Instant now) {
        Long productId = item.findProductId(idsBySku);
        ProductPort.ProductSnapshot product = productId == null ? null : inventory.findProduct(productId);
        if (product == null) {
            throw ApiException.unknownProduct(item.productId(), item.sku());
        }
        OrderedProduct ordered = product.ordered();
        if (!product.isListed()) {
            throw ErrorCode.NOT_ON_SALE.createException(
                    "Product " + ordered.productId() + ", or a component of it, is discontinued or a draft.",
                    "productId",
                    ordered.productId());
        }
        if (product.saleStartsAt() != null && now.isBefore(product.saleStartsAt())) {
            throw ErrorCode.NOT_ON_SALE.createException(
                    ordered.sku() + " goes on sale at " + product.saleStartsAt() + ".",
                    "productId",
                    ordered.productId());
        }
        return product;
    }

    boolean namesAnyOf(List<? extends ProductReference> items, Set<Long> productIds) {
        return !productIds.isEmpty()
                && items.stream().map(item -> item.findProductId(idsBySku)).anyMatch(productIds::contains);
    }

    /** The product id of each item. A SKU on the order takes precedence over the catalogue, where it may have been renamed. */
    List<Long> resolveOrderedProducts(Order order, List<? extends ProductReference> items) {
        Map<String, Long> orderedIds = order.getLines().stream()
                .collect(toMap(
                        line -> TextNormalizer.foldCase(line.getSku()), OrderLine::getProductId, (first, _) -> first));
        List<Long> productIds = new ArrayList<>();
        for (ProductReference item : items) {
            String sku = item.sku();
            Long productId = sku == null
                    ? item.productId()
                    : orderedIds.getOrDefault(TextNormalizer.foldCase(sku), idsBySku.get(sku));
            if (productId == null) {
                throw ApiException.unknownProduct(null, sku);
            }
            productIds.add(productId);
        }
        return productIds;
    }

    /** By product id. */
    public Map<Long, Long> sumQuantities(Order order, List<? extends ProductReference> items) {
        List<Long> productIds = resolveOrderedProducts(order, items);
        Map<Long, Long> quantities = new LinkedHashMap<>();
        for (int index = 0; index < items.size(); index++) {
            quantities.merge(productIds.get(index), items.get(index).quantity(), Long::sum);
        }
        return quantities;
    }
}
