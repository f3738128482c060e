package dev.holdfast.csv.importer;

import dev.holdfast.catalog.ProductDetails;
import dev.holdfast.catalog.ProductJdbcRepository;
import dev.holdfast.catalog.VersionedProduct;
import dev.holdfast.catalog.category.CategoryPathResolver;
import dev.holdfast.csv.ImportReport;
import dev.holdfast.csv.ProductField;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The difference between a row and the current product, if one exists. */
final class ProductRowDiff {
    private final ProductRow row;
    private final @Nullable VersionedProduct current;
    private final Map<ProductField, Object> before;
    private final Map<ProductField, Object> after = new EnumMap<>(ProductField.class);
    private final Set<ProductField> changedFields = EnumSet.noneOf(ProductField.class);

    ProductRowDiff(ProductRow row, @Nullable VersionedProduct current, CategoryPathResolver categories) {
        this.row = row;
        this.current = current;
        this.before = current == null ? ProductField.DEFAULTS : ProductField.of(current, categories);
        after.putAll(before);
        row.values().forEach((field, value) -> {
            if (!field.areEquivalent(before.get(field), value.orElse(null))) {
                after.compute(field, (_, _) -> value.orElse(null));
                changedFields.add(field);
            }
        });
    }

    boolean isEmpty() {
        return current != null && changedFields.isEmpty();
    }

    /** Validates as the API does. Calls {@code resolveCategoryId} only if the category path changed. */
    ProductJdbcRepository.ProductUpsert toUpsert(ToLongFunction<String> resolveCategoryId) {
        String sku = current == null ? row.sku().text() : current.details().sku();
        Long categoryId = current == null ? null : current.details().categoryId();
        ProductDetails details = ProductField.toDetails(sku, after, categoryId);
        if (changedFields.contains(ProductField.CATEGORY)) {
            String path = (String) after.get(ProductField.CATEGORY);
            details = ProductField.toDetails(sku, after, path == null ? null : resolveCategoryId.applyAsLong(path));
        }
        if (current == null && row.firstStock() > 0 && !details.hasOwnStock()) {
            throw ApiException.invalid("stock", "must be blank for a bundle, and for a product that is not tracked");
        }
        return new ProductJdbcRepository.ProductUpsert(
                current, details, Objects.equals(after.get(ProductField.DISCONTINUED), true));
    }

    ImportReport.RowChange toRowChange() {
        Map<String, @Nullable Object> reportValues = toReportValues(after);
        if (current == null) {
            reportValues.put("stock", row.firstStock());
        }
        return new ImportReport.RowChange(
                row.row(), row.sku().text(), null, current == null ? null : toReportValues(before), reportValues);
    }

    private Map<String, @Nullable Object> toReportValues(Map<ProductField, Object> values) {
        Map<String, @Nullable Object> reportValues = new LinkedHashMap<>();
        for (ProductField field : changedFields) {
            Object value = values.get(field);
            reportValues.put(field.getTitle(), value instanceof String text ? TextNormalizer.abbreviate(text) : value);
        }
        return reportValues;
    }
}
