package dev.holdfast.catalog;

import dev.holdfast.catalog.category.CategoryRepository;
import dev.holdfast.catalog.group.GroupCodeResolver;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Creates and edits products. */
@Service
@Transactional
public class ProductService {
    private final ProductRepository products;
    private final CategoryRepository categories;
    private final BundleRepository bundles;
    private final ProductReferenceResolver references;
    private final ProductChangePublisher changes;

    ProductService(
            ProductRepository products,
            CategoryRepository categories,
            BundleRepository bundles,
            ProductReferenceResolver references,
            ProductChangePublisher changes) {
        this.products = products;
        this.categories = categories;
        this.bundles = bundles;
        this.references = references;
        this.changes = changes;
    }

    public VersionedProduct createProduct(ProductDetails details) {
        return saveProduct(null, new Product(resolveReferences(null, details)));
    }

    /** Applies {@code edit} under a row lock, so concurrent edits of different fields are both kept. */
    public VersionedProduct editProduct(long id, Function<VersionedProduct, ProductDetails> edit) {
        Product product = lockProduct(id);
        VersionedProduct before = product.toVersionedProduct();
        product.updateDetails(resolveReferences(before, edit.apply(before)));
        VersionedProduct after = saveProduct(before, product);
        if (product.isComponent()
                && !after.details().sku().equals(before.details().sku())) {
            bundles.findBundleIds(List.of(id)).forEach(this::refreshComponentSkus);
        }
        return after;
    }

    public void discontinueProduct(long id, LongPredicate isExpectedVersion) {
        changeListing(id, isExpectedVersion, Product::discontinue);
    }

    public void relistProduct(long id, LongPredicate isExpectedVersion) {
        changeListing(id, isExpectedVersion, Product::relist);
    }

    private void changeListing(long id, LongPredicate isExpectedVersion, Consumer<Product> change) {
        Product product = lockProduct(id);
        VersionedProduct before = product.toVersionedProduct();
        before.requireMatchingVersion(isExpectedVersion);
        change.accept(product);
        saveProduct(before, product);
    }

    private void refreshComponentSkus(long bundleId) {
        editProduct(
                bundleId,
                bundle -> bundle.details()
                        .withReferences(
                                bundle.details().groupCode(),
                                bundle.details().components().stream()
                                        .map(component ->
                                                new BundleComponent(component.productId(), null, component.quantity()))
                                        .toList()));
    }

    private ProductDetails resolveReferences(@Nullable VersionedProduct current, ProductDetails details) {
        categories.lockExistingCategory("categoryId", details.categoryId());
        return references
                .openSession(List.of(details), GroupCodeResolver.MissingGroup.REJECT)
                .resolveReferences(current, details, null);
    }

    private Product lockProduct(long id) {
        return products.findForUpdateById(id).orElseThrow(() -> ApiException.notFound("product", id));
    }

    private VersionedProduct saveProduct(@Nullable VersionedProduct before, Product product) {
        VersionedProduct saved;
        try {
            saved = products.saveAndFlush(product).toVersionedProduct();
        } catch (DataIntegrityViolationException e) {
            throw translateDuplicate(e, product.toVersionedProduct().details());
        }
        // An edit that changes nothing keeps its version, and publishes no event.
        if (before == null || saved.version() != before.version()) {
            changes.publishChanges(List.of(new ProductsChangedEvent.Change(before, saved)));
        }
        return saved;
    }

    /** Barcodes and options have been checked, but another transaction may have taken them since. */
    private static RuntimeException translateDuplicate(
            DataIntegrityViolationException failure, ProductDetails details) {
        String message =
                String.valueOf(failure.getMostSpecificCause().getMessage()).toLowerCase(Locale.ROOT);
        if (message.contains("products_sku")) {
            return ErrorCode.SKU_TAKEN.createException(
                    "Another product has the SKU " + details.sku() + ". Choose a different one.");
        } else if (message.contains("products_barcode")) {
            return ErrorCode.BARCODE_TAKEN.createFieldException("barcode", "belongs to another product");
        }
        return message.contains("products_options")
                ? ErrorCode.OPTIONS_TAKEN.createFieldException(
                        "options", "must differ from those of the other variants")
                : failure;
    }
}
