package dev.holdfast.csv.importer;

import dev.holdfast.catalog.ProductDetails;
import dev.holdfast.catalog.ProductJdbcRepository;
import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.catalog.ProductReferenceResolver;
import dev.holdfast.catalog.VersionedProduct;
import dev.holdfast.catalog.category.CategoryPathResolver;
import dev.holdfast.catalog.group.GroupCodeResolver;
import dev.holdfast.catalog.group.ProductGroup;
import dev.holdfast.csv.mapping.ImportField;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.security.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Decides what each row of a product file does, and rejects those that break a rule. An instance handles one upload. */
final class ProductChunkPlanner {
    record ChangedRow(ProductRow row, ProductRowDiff diff, ProductJdbcRepository.ProductUpsert upsert) {}

    /** The rows of a chunk that change a product, that match theirs, the outcomes of the others, and the groups to create. */
    record Plan(
            List<ChangedRow> changedRows,
            List<ProductRow> unchangedRows,
            ChunkResult result,
            List<ProductGroup> newGroups) {}

    private final ProductReferenceResolver references;
    private final SkuConversionDetector conversions;
    private final Caller caller;
    private final UniqueValueTracker uniqueValues = new UniqueValueTracker();

    ProductChunkPlanner(ProductReferenceResolver references, ProductLookupRepository products, Caller caller) {
        this.references = references;
        this.conversions = new SkuConversionDetector(products);
        this.caller = caller;
    }

    Plan createPlan(
            List<ProductRow> entries,
            Map<String, VersionedProduct> current,
            CategoryPathResolver paths,
            ToLongFunction<String> resolveCategoryId) {
        var plan = new Plan(new ArrayList<>(), new ArrayList<>(), new ChunkResult(), new ArrayList<>());
        Map<String, String> skuViolations = conversions.findViolations(entries.stream()
                .filter(entry -> !current.containsKey(entry.subject()))
                .map(entry -> entry.sku().text())
                .toList());
        List<ChangedRow> candidates = new ArrayList<>();
        for (ProductRow entry : entries) {
            VersionedProduct product = current.get(entry.subject());
            var diff = new ProductRowDiff(entry, product, paths);
            if (entry.firstStock() > 0 && product == null) {
                caller.requireScope(Scope.STOCK_WRITE, "The stock of the new product in row " + entry.row());
            }
            String skuViolation = skuViolations.get(entry.sku().text());
            if (skuViolation != null) {
                entry.source().addError(ImportField.SKU, skuViolation);
            }
            if (!entry.source().getErrors().isEmpty()) {
                rejectRow(entry, product, plan);
            } else if (diff.isEmpty()) {
                plan.unchangedRows().add(entry);
            } else if (product != null
                    && entry.expectedVersion() != null
                    && entry.expectedVersion() != product.version()) {
                plan.result()
                        .addSkippedRow(
                                entry.row(),
                                entry.sku().text()
                                        + " was edited after this file was exported, so the row is not imported. Export again to change it.");
            } else {
                validateRow(
                        entry,
                        product,
                        plan,
                        () -> candidates.add(new ChangedRow(entry, diff, diff.toUpsert(resolveCategoryId))));
            }
        }
        resolveReferences(candidates, plan);
        return plan;
    }

    private void resolveReferences(List<ChangedRow> candidates, Plan plan) {
        var session = references.openSession(
                candidates.stream().map(changed -> changed.upsert().details()).toList(),
                GroupCodeResolver.MissingGroup.ACCEPT);
        for (ChangedRow changed : candidates) {
            ProductJdbcRepository.ProductUpsert upsert = changed.upsert();
            validateRow(changed.row(), upsert.current(), plan, () -> {
                uniqueValues.claimValues(changed.row(), upsert.details());
                String groupName = changed.row().source().getText(ImportField.GROUP_NAME);
                RequestValidation.requireMaxLength("groupName", groupName, RequestLimits.MAX_NAME_CHARS);
                ProductDetails details = session.resolveReferences(
                        upsert.current(), upsert.details(), groupName.isEmpty() ? null : groupName);
                plan.changedRows()
                        .add(new ChangedRow(
                                changed.row(),
                                changed.diff(),
                                new ProductJdbcRepository.ProductUpsert(
                                        upsert.current(), details, upsert.discontinued())));
            });
        }
        plan.newGroups().addAll(session.getNewGroups());
    }

    private static void validateRow(
            ProductRow entry, @Nullable VersionedProduct product, Plan plan, Runnable validation) {
        ProductRowParser.runValidation(entry.source(), validation);
        if (!entry.source().getErrors().isEmpty()) {
            rejectRow(entry, product, plan);
        }
    }

    private static void rejectRow(ProductRow entry, @Nullable VersionedProduct product, Plan plan) {
        ProductRowParser.addFieldErrors(entry.source(), entry.values(), product == null);
        plan.result().addErrors(entry.source().getErrors());
    }
}
