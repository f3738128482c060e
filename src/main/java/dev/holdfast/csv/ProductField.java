package dev.holdfast.csv;

import static java.util.Objects.requireNonNull;

import dev.holdfast.catalog.PairListCodec;
import dev.holdfast.catalog.ProductDetails;
import dev.holdfast.catalog.VersionedProduct;
import dev.holdfast.catalog.category.CategoryPathResolver;
import dev.holdfast.csv.parser.CsvCellCodec;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.RequestValidation;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The columns of a product file that describe the product, besides its SKU. */
public enum ProductField {
    NAME,
    PRICE,
    DESCRIPTION,
    IMAGE_URL,
    CATEGORY,
    LOW_STOCK_AT,
    SALE_STARTS_AT,
    LIMIT_PER_CUSTOMER,
    LIMIT_GROUP,
    DISCONTINUED,
    BARCODE,
    GROUP_CODE,
    OPTIONS,
    DRAFT,
    TRACK_INVENTORY,
    REQUIRES_SHIPPING,
    COMPONENTS,
    BACKORDER_LIMIT;

    /** What a new product has in the fields that cannot be null. */
    public static final Map<ProductField, Object> DEFAULTS = Map.of(
            DISCONTINUED, false, DRAFT, false, TRACK_INVENTORY, true, REQUIRES_SHIPPING, true, BACKORDER_LIMIT, 0L);

    public String getTitle() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether a blank cell sets the field to null, rather than leaving it unchanged. */
    public boolean canBeCleared() {
        return this != NAME && this != PRICE && !DEFAULTS.containsKey(this);
    }

    /** Returns the non-null field values of {@code product}. */
    public static Map<ProductField, Object> of(VersionedProduct product, CategoryPathResolver categories) {
        Map<ProductField, Object> values = new EnumMap<>(ProductField.class);
        for (ProductField field : values()) {
            Object value = field.getValue(product, categories);
            if (value != null) {
                values.put(field, value);
            }
        }
        return values;
    }

    public static ProductDetails toDetails(String sku, Map<ProductField, Object> values, @Nullable Long categoryId) {
        RequestValidation.requirePresent("name", values.get(NAME));
        RequestValidation.requirePresent("price", values.get(PRICE));
        return new ProductDetails(
                sku,
                (String) requireNonNull(values.get(NAME)),
                (Long) requireNonNull(values.get(PRICE)),
                (String) values.get(DESCRIPTION),
                (String) values.get(IMAGE_URL),
                categoryId,
                (Long) values.get(LOW_STOCK_AT),
                (Instant) values.get(SALE_STARTS_AT),
                (Long) values.get(LIMIT_PER_CUSTOMER),
                (String) values.get(LIMIT_GROUP),
                (String) values.get(BARCODE),
                (String) values.get(GROUP_CODE),
                PairListCodec.parseOptions((String) values.get(OPTIONS)),
                (Boolean) requireNonNull(values.get(DRAFT)),
                (Boolean) requireNonNull(values.get(TRACK_INVENTORY)),
                (Boolean) requireNonNull(values.get(REQUIRES_SHIPPING)),
                PairListCodec.parseComponents((String) values.get(COMPONENTS)),
                (Long) requireNonNull(values.get(BACKORDER_LIMIT)));
    }

    @Nullable
    Object getValue(VersionedProduct product, CategoryPathResolver categories) {
        ProductDetails details = product.details();
        return switch (this) {
            case NAME -> details.name();
            case PRICE -> details.price();
            case DESCRIPTION -> details.description();
            case IMAGE_URL -> details.imageUrl();
            case CATEGORY -> categories.getEscapedPath(details.categoryId());
            case LOW_STOCK_AT -> details.lowStockAt();
            case SALE_STARTS_AT -> details.saleStartsAt();
            case LIMIT_PER_CUSTOMER -> details.limitPerCustomer();
            case LIMIT_GROUP -> details.limitGroup();
            case DISCONTINUED -> product.discontinued();
            case BARCODE -> details.barcode();
            case GROUP_CODE -> details.groupCode();
            case OPTIONS -> details.options().isEmpty() ? null : PairListCodec.formatOptions(details.options());
            case DRAFT -> details.draft();
            case TRACK_INVENTORY -> details.trackInventory();
            case REQUIRES_SHIPPING -> details.requiresShipping();
            case COMPONENTS ->
                details.components().isEmpty() ? null : PairListCodec.formatComponents(details.components());
            case BACKORDER_LIMIT -> details.backorderLimit();
        };
    }

    /** Validates {@code value} independently of the other fields. */
    public void validateValue(Object value) {
        if (this == CATEGORY) {
            var _ = CategoryPathResolver.splitPath((String) value);
        } else {
            Map<ProductField, Object> values = new EnumMap<>(DEFAULTS);
            values.putAll(Map.of(NAME, "name", PRICE, 0L));
            values.put(this, value);
            var _ = toDetails("sku", values, null);
        }
    }

    public boolean areEquivalent(@Nullable Object first, @Nullable Object second) {
        return Objects.equals(first, second)
                || ((first instanceof String || second instanceof String)
                        && toComparableValue(first).equals(toComparableValue(second)));
    }

    /** Returns equal strings for values that are equivalent in a CSV file. */
    private String toComparableValue(@Nullable Object value) {
        String text = CsvCellCodec.normalizeCell(Objects.toString(value, ""));
        return switch (this) {
            case CATEGORY -> CategoryPathResolver.normalizePath(text);
            case GROUP_CODE, COMPONENTS -> TextNormalizer.foldCase(text);
            // A spreadsheet drops leading zeros.
            case BARCODE -> text.replaceFirst("^0+(?=\\d+$)", "");
            default -> text;
        };
    }
}
