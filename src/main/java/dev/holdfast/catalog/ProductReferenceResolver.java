package dev.holdfast.catalog;

import static java.util.stream.Collectors.toSet;

import dev.holdfast.catalog.group.GroupCodeResolver;
import dev.holdfast.catalog.group.ProductGroup;
import dev.holdfast.catalog.group.ProductGroupRepository;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Checks a product's barcode, options, group and components against the rest of the catalogue. */
@Component
public class ProductReferenceResolver {
    private final ProductJdbcRepository products;
    private final ProductLookupRepository productLookup;
    private final ProductGroupRepository groups;
    private final BundleRepository bundles;

    ProductReferenceResolver(
            ProductJdbcRepository products,
            ProductLookupRepository productLookup,
            ProductGroupRepository groups,
            BundleRepository bundles) {
        this.products = products;
        this.productLookup = productLookup;
        this.groups = groups;
        this.bundles = bundles;
    }

    /** For the products of one transaction or preview, which it looks up together. */
    public Session openSession(List<ProductDetails> candidates, GroupCodeResolver.MissingGroup missingGroup) {
        Set<String> groupCodes = candidates.stream()
                .map(ProductDetails::groupCode)
                .filter(Objects::nonNull)
                .collect(toSet());
        return new Session(
                products.findByBarcodeOrVariant(candidates), new GroupCodeResolver(groups, groupCodes, missingGroup));
    }

    public final class Session {
        private final Map<Object, VersionedProduct> ownersByUniqueValue = new HashMap<>();

        /** Not stored yet, so the database cannot tell. */
        private final Set<Long> newComponentIds = new HashSet<>();

        private final Set<Long> newStocklessIds = new HashSet<>();
        private final GroupCodeResolver groupCodes;

        private Session(List<VersionedProduct> owners, GroupCodeResolver groupCodes) {
            this.groupCodes = groupCodes;
            for (VersionedProduct owner : owners) {
                Stream.<@Nullable Object>of(
                                owner.details().barcode(), owner.details().createVariantKey())
                        .filter(Objects::nonNull)
                        .forEach(value -> ownersByUniqueValue.put(value, owner));
            }
        }

        /** Returns {@code details} with the stored spelling of its group, and the id and SKU of each component. */
        public ProductDetails resolveReferences(
                @Nullable VersionedProduct current, ProductDetails details, @Nullable String newGroupName) {
            requireUnique(current, details.barcode(), ErrorCode.BARCODE_TAKEN, "barcode", "belongs to ");
            requireUnique(
                    current,
                    details.createVariantKey(),
                    ErrorCode.OPTIONS_TAKEN,
                    "options",
                    "must differ from those of the variant ");
            if (current != null && current.details().hasOwnStock() && !details.hasOwnStock()) {
                if (newComponentIds.contains(current.id())
                        || !bundles.findBundleIds(List.of(current.id())).isEmpty()) {
                    throw ApiException.invalid(
                            details.trackInventory() ? "components" : "trackInventory",
                            "cannot change while the product is a component of a bundle");
                }
                newStocklessIds.add(current.id());
            }
            List<BundleComponent> components =
                    details.components().isEmpty() ? List.of() : resolveComponents(details.components());
            return details.withReferences(
                    groupCodes.resolveCode(
                            current == null ? null : current.details().groupCode(), details.groupCode(), newGroupName),
                    components);
        }

        public List<ProductGroup> getNewGroups() {
            return groupCodes.getNewGroups();
        }

        private void requireUnique(
                @Nullable VersionedProduct current,
                @Nullable Object value,
                ErrorCode code,
                String field,
                String message) {
            VersionedProduct owner = ownersByUniqueValue.get(value);
            if (owner != null && (current == null || owner.id() != current.id())) {
                throw code.createFieldException(field, message + owner.details().sku());
            }
        }

        private List<BundleComponent> resolveComponents(List<BundleComponent> components) {
            Map<String, Long> idsBySku = productLookup.findIdsBySku(components.stream()
                    .map(BundleComponent::sku)
                    .filter(Objects::nonNull)
                    .collect(toSet()));
            Map<Long, Long> quantities = new LinkedHashMap<>();
            for (BundleComponent component : components) {
                Long id = component.sku() == null ? component.productId() : idsBySku.get(component.sku());
                if (id == null) {
                    throw createUnknownComponentException(component.sku());
                }
                if ((component.productId() != null && !component.productId().equals(id))
                        || quantities.put(id, component.quantity()) != null) {
                    throw ApiException.invalid(
                            "components", "must name each product once, by a productId and a sku that agree");
                }
            }
            if (TransactionSynchronizationManager.isActualTransactionActive()) {
                bundles.markAsComponents(quantities.keySet());
            }
            Map<Long, ProductSaleData> found = productLookup.findByIds(quantities.keySet());
            List<BundleComponent> resolved = new ArrayList<>();
            quantities.forEach((id, quantity) -> {
                ProductSaleData product = found.get(id);
                if (product == null) {
                    throw createUnknownComponentException(id);
                }
                if (!product.hasOwnStock() || newStocklessIds.contains(id)) {
                    throw ApiException.invalid(
                            "components",
                            "must not include " + product.sku() + ", which is a bundle or is not tracked");
                }
                resolved.add(new BundleComponent(id, product.sku(), quantity));
            });
            newComponentIds.addAll(quantities.keySet());
            return resolved;
        }
    }

    private static ApiException createUnknownComponentException(@Nullable Object idOrSku) {
        return ErrorCode.UNKNOWN_PRODUCT.createFieldException(
                "components", "name " + idOrSku + ", which is no product. Create it before its bundle");
    }
}
