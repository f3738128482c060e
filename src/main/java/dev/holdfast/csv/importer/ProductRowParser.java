package dev.holdfast.csv.importer;

import dev.holdfast.catalog.PairListCodec;
import dev.holdfast.catalog.Sku;
import dev.holdfast.csv.ProductField;
import dev.holdfast.csv.mapping.ColumnMapping;
import dev.holdfast.csv.mapping.ImportField;
import dev.holdfast.csv.mapping.MappedRow;
import dev.holdfast.csv.mapping.ProductFieldDeriver;
import dev.holdfast.csv.mapping.VariantResolver;
import dev.holdfast.csv.parser.CsvDocument;
import dev.holdfast.csv.parser.CsvHeader;
import dev.holdfast.platform.LocalizedNumberParser;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses and validates the fields of a product file. */
final class ProductRowParser {
    private static final DateTimeFormatter TIME_FORMAT = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .appendPattern("[XXX][XX][X]")
            .toFormatter(Locale.ROOT);

    private static final Map<ProductField, ImportField> IMPORT_FIELDS = new EnumMap<>(ProductField.class);

    static {
        for (ProductField field : ProductField.values()) {
            IMPORT_FIELDS.put(field, ImportField.valueOf(field.name()));
        }
    }

    private final VariantResolver variants;
    private final LocalizedNumberParser numbers;
    private final ImportField stockField;
    private final boolean importsStock;

    /** A total of all locations is imported only if {@code isLocationKnown}. */
    ProductRowParser(
            CsvDocument document, ColumnMapping mapping, LocalizedNumberParser numbers, boolean isLocationKnown)
            throws IOException {
        if (IMPORT_FIELDS.values().stream().noneMatch(mapping::hasField) && !mapping.hasField(ImportField.PUBLISHED)) {
            throw mapping.createHeaderError(
                            ImportField.NAME, "The header has no column of a product file, such as name or price.")
                    .toException("");
        }
        this.variants = new VariantResolver(document, mapping);
        this.numbers = numbers;
        this.stockField = mapping.hasField(ImportField.TOTAL_STOCK) && !mapping.hasField(ImportField.STOCK)
                ? ImportField.TOTAL_STOCK
                : ImportField.STOCK;
        this.importsStock = stockField == ImportField.STOCK || isLocationKnown;
    }

    ImportField getStockField() {
        return stockField;
    }

    /** Returns null for a row that it has recorded in {@code result}. A returned row may have errors. */
    @Nullable
    ProductRow parseRow(MappedRow row, ChunkResult result) {
        String skipReason = VariantResolver.findSkipReason(row);
        if (skipReason != null) {
            result.addSkippedRow(row.getNumber(), skipReason);
            return null;
        }
        variants.resolveVariant(row);
        ProductFieldDeriver.deriveFields(row);
        Sku sku = row.parseSku();
        Map<ProductField, Optional<Object>> values = new EnumMap<>(ProductField.class);
        IMPORT_FIELDS.forEach((field, importField) -> {
            if (row.hasCell(importField)) {
                Object value = row.parseValue(importField, text -> parseField(field, text));
                if (value != null || field.canBeCleared()) {
                    values.put(field, Optional.ofNullable(value));
                }
            }
        });
        Long stock = row.parseQuantity(stockField);
        if (!importsStock && stock != null && stock > 0) {
            row.addWarning(row.getTitle(stockField)
                    + " is not imported, because the shop has several locations. Import the inventory file next.");
        }
        Long expectedVersion = row.parseValue(ImportField.EXPECTED_VERSION, LocalizedNumberParser::parseWholeNumber);
        if (sku == null) {
            addFieldErrors(row, values, false);
            result.addErrors(row.getErrors());
            return null;
        }
        return new ProductRow(row, sku, values, importsStock ? stock : null, expectedVersion);
    }

    /** Validates each field separately. Only invalid rows need this, as validating a product stops at its first error. */
    static void addFieldErrors(MappedRow row, Map<ProductField, Optional<Object>> values, boolean isNewProduct) {
        IMPORT_FIELDS.forEach((field, importField) -> {
            Object value = values.getOrDefault(field, Optional.empty()).orElse(null);
            if (value != null) {
                runValidation(row, () -> field.validateValue(value));
            } else if (isNewProduct && (field == ProductField.NAME || field == ProductField.PRICE)) {
                row.addError(importField, "is required");
            }
        });
    }

    /** Records the field error of {@code validation} in the column of that field, or else in the SKU column. */
    static void runValidation(MappedRow row, Runnable validation) {
        try {
            validation.run();
        } catch (ApiException rejection) {
            ApiException.FieldError error = rejection.findFieldError().orElseThrow(() -> rejection);
            String key = CsvHeader.normalizeTitle(error.field().split("\\.", 2)[0]);
            row.addError(
                    Stream.of(ImportField.values())
                            .filter(field ->
                                    CsvHeader.normalizeTitle(field.getTitle()).equals(key))
                            .findAny()
                            .orElse(ImportField.SKU),
                    error.message());
        }
    }

    private Object parseField(ProductField field, String text) {
        return switch (field) {
            case NAME, DESCRIPTION, IMAGE_URL, CATEGORY, LIMIT_GROUP, GROUP_CODE -> text;
            case BARCODE -> parseBarcode(text);
            case OPTIONS -> PairListCodec.formatOptions(PairListCodec.parseOptions(text));
            case COMPONENTS -> PairListCodec.formatComponents(PairListCodec.parseComponents(text));
            case PRICE -> numbers.parseMoney(text);
            case LOW_STOCK_AT, LIMIT_PER_CUSTOMER, BACKORDER_LIMIT -> LocalizedNumberParser.parseWholeNumber(text);
            case SALE_STARTS_AT -> parseTime(text);
            case DISCONTINUED, DRAFT, TRACK_INVENTORY, REQUIRES_SHIPPING -> ProductFieldDeriver.parseBoolean(text);
        };
    }

    private static String parseBarcode(String text) {
        if (SkuConversionDetector.isScientificNotation(text)) {
            throw ApiException.invalid(
                    "barcode",
                    "is " + text + ", which a spreadsheet has rounded. Format the column as text, and enter it again");
        }
        return text;
    }

    private static Instant parseTime(String text) {
        try {
            return OffsetDateTime.parse(text.replace(' ', 'T'), TIME_FORMAT)
                    .toInstant()
                    .truncatedTo(ChronoUnit.MILLIS);
        } catch (DateTimeParseException e) {
            throw ApiException.invalid(
                    "time",
                    "must be a time with its zone, such as 2030-01-31T09:00:00Z, not "
                            + TextNormalizer.abbreviate(text));
        }
    }
}
