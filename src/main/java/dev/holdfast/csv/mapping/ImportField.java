package dev.holdfast.csv.mapping;

import dev.holdfast.csv.CsvImportService;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** What a column can mean. The mapped fields determine how a row is read, whichever system wrote it. */
public enum ImportField {
    SKU,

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
    GROUP_NAME,
    OPTIONS,
    DRAFT,
    TRACK_INVENTORY,
    REQUIRES_SHIPPING,
    COMPONENTS,
    BACKORDER_LIMIT,
    STOCK,
    EXPECTED_VERSION,

    TOTAL_STOCK,
    ID,
    TYPE,
    PARENT,
    PUBLISHED,
    STATUS,
    INVENTORY_TRACKER,
    ALLOW_BACKORDERS,
    SALE_PRICE,
    VARIANT_IMAGE_URL,
    FALLBACK_CATEGORY,

    LOCATION,
    ON_HAND,
    EXPECTED_ON_HAND,
    SAFETY_STOCK,

    CURRENT_ON_HAND,
    AVAILABLE,

    IN_STOCK,
    HANDLE,
    OPTION1_NAME,
    OPTION1_VALUE,
    OPTION2_NAME,
    OPTION2_VALUE,
    OPTION3_NAME,
    OPTION3_VALUE,
    OPTION4_NAME,
    OPTION4_VALUE,
    OPTION5_NAME,
    OPTION5_VALUE;

    public record OptionFields(int number, ImportField name, ImportField value) {}

    public static final List<OptionFields> OPTION_FIELDS = IntStream.rangeClosed(1, 5)
            .mapToObj(number -> new OptionFields(
                    number, valueOf("OPTION" + number + "_NAME"), valueOf("OPTION" + number + "_VALUE")))
            .toList();

    /** Its name in the API, and its title in Holdfast's own files. */
    public String getTitle() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The fields that are mapped by their own titles in every format. */
    static Set<ImportField> getNativeFields(CsvImportService.ImportType importType) {
        Set<ImportField> fields = importType == CsvImportService.ImportType.PRODUCTS
                ? EnumSet.range(NAME, EXPECTED_VERSION)
                : EnumSet.range(LOCATION, SAFETY_STOCK);
        fields.add(SKU);
        return fields;
    }

    static Set<ImportField> getMappableFields(CsvImportService.ImportType importType) {
        Set<ImportField> fields = getNativeFields(importType);
        fields.addAll(
                importType == CsvImportService.ImportType.PRODUCTS
                        ? EnumSet.range(TOTAL_STOCK, FALLBACK_CATEGORY)
                        : EnumSet.range(CURRENT_ON_HAND, AVAILABLE));
        fields.addAll(EnumSet.range(IN_STOCK, OPTION5_VALUE));
        return fields;
    }
}
