package dev.holdfast.csv.mapping;

import dev.holdfast.csv.CsvImportService;
import dev.holdfast.csv.ImportFormat;
import dev.holdfast.csv.parser.CsvHeader;
import dev.holdfast.inventory.location.LocationService;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The titles and the cell escaping of one format. Everything that is specific to a vendor is declared here. */
final class MappingPreset {
    private final ImportFormat format;
    private final Predicate<CsvHeader> signature;
    private final Map<ImportField, List<String>> titles = new EnumMap<>(ImportField.class);
    private final Map<ImportField, UnaryOperator<String>> decoders = new EnumMap<>(ImportField.class);

    private Predicate<CsvHeader> locationLayoutSignature = _ -> false;
    private List<String> descriptiveTitles = List.of();

    private MappingPreset(ImportFormat format, Predicate<CsvHeader> signature) {
        this.format = format;
        this.signature = signature;
    }

    /** In the order in which their signatures are tested. The last matches every header. */
    static List<MappingPreset> listPresets(CsvImportService.ImportType importType) {
        var holdfast = new MappingPreset(ImportFormat.HOLDFAST, _ -> true);
        List<MappingPreset> presets = importType == CsvImportService.ImportType.PRODUCTS
                ? List.of(createShopifyProducts(), createWooCommerceProducts(), holdfast)
                : List.of(createMagentoSources(), createShopifyInventory(), holdfast);
        for (MappingPreset preset : presets) {
            ImportField.getNativeFields(importType).forEach(field -> preset.addTitles(field, field.getTitle()));
        }
        return presets;
    }

    private static MappingPreset createShopifyProducts() {
        return new MappingPreset(
                        ImportFormat.SHOPIFY,
                        requireAnyTitle("Handle", "URL handle")
                                .and(requireAnyTitle("Title", "Variant SKU", "Option1 Value")))
                .addTitles(ImportField.HANDLE, "Handle", "URL handle")
                .addTitles(ImportField.SKU, "Variant SKU")
                .addTitles(ImportField.NAME, "Title")
                .addTitles(ImportField.DESCRIPTION, "Body (HTML)")
                .addTitles(ImportField.CATEGORY, "Product Category")
                .addTitles(ImportField.FALLBACK_CATEGORY, "Type")
                .addTitles(ImportField.PUBLISHED, "Published", "Published on online store")
                .addTitles(ImportField.STATUS, "Status")
                .addTitles(ImportField.PRICE, "Variant Price")
                .addTitles(ImportField.BARCODE, "Variant Barcode")
                .addTitles(ImportField.INVENTORY_TRACKER, "Variant Inventory Tracker", "Inventory tracker")
                .addTitles(ImportField.TOTAL_STOCK, "Variant Inventory Qty", "Inventory quantity")
                .addTitles(
                        ImportField.ALLOW_BACKORDERS,
                        "Variant Inventory Policy",
                        "Inventory policy",
                        "Continue selling when out of stock")
                .addTitles(ImportField.REQUIRES_SHIPPING, "Variant Requires Shipping")
                .addTitles(ImportField.IMAGE_URL, "Image Src", "Product image URL")
                .addTitles(ImportField.VARIANT_IMAGE_URL, "Variant Image", "Variant image URL")
                .addOptionTitles("Option# Name", "Option# Value", UnaryOperator.identity())
                .addDecoder(CellDecoders::removeTextMarker, ImportField.SKU, ImportField.BARCODE);
    }

    private static MappingPreset createShopifyInventory() {
        var preset = new MappingPreset(
                        ImportFormat.SHOPIFY, requireAnyTitle("Handle", "On hand (current)", "On hand (new)"))
                .addTitles(ImportField.HANDLE, "Handle")
                .addTitles(ImportField.ON_HAND, "On hand (new)")
                .addTitles(ImportField.CURRENT_ON_HAND, "On hand (current)")
                .addTitles(ImportField.AVAILABLE, "Available", "Available (not editable)")
                .addOptionTitles("Option# Name", "Option# Value", UnaryOperator.identity())
                .addDecoder(CellDecoders::removeTextMarker, ImportField.SKU);
        preset.locationLayoutSignature = requireAnyTitle("COO");
        preset.descriptiveTitles = List.of("Title", "HS Code", "COO");
        return preset;
    }

    private static MappingPreset createWooCommerceProducts() {
        return new MappingPreset(ImportFormat.WOOCOMMERCE, requireAnyTitle("Regular price", "Sale price", "Published"))
                .addTitles(ImportField.ID, "ID")
                .addTitles(ImportField.TYPE, "Type")
                .addTitles(ImportField.PARENT, "Parent")
                .addTitles(ImportField.PUBLISHED, "Published")
                .addTitles(ImportField.PRICE, "Regular price")
                .addTitles(ImportField.SALE_PRICE, "Sale price")
                .addTitles(ImportField.BARCODE, "GTIN, UPC, EAN, or ISBN")
                .addTitles(ImportField.IN_STOCK, "In stock?")
                .addTitles(ImportField.LOW_STOCK_AT, "Low stock amount")
                .addTitles(ImportField.ALLOW_BACKORDERS, "Backorders allowed?")
                .addTitles(ImportField.CATEGORY, "Categories")
                .addTitles(ImportField.IMAGE_URL, "Images")
                .addOptionTitles("Attribute # name", "Attribute # value(s)", CellDecoders::decodeTerm)
                .addDecoder(CellDecoders::decodeTerm, ImportField.NAME)
                .addDecoder(CellDecoders::decodeLineBreaks, ImportField.DESCRIPTION)
                .addDecoder(CellDecoders::decodeFirstCategory, ImportField.CATEGORY)
                .addDecoder(CellDecoders::decodeFirstItem, ImportField.IMAGE_URL);
    }

    private static MappingPreset createMagentoSources() {
        return new MappingPreset(ImportFormat.MAGENTO, requireAnyTitle("source_code"))
                .addTitles(ImportField.LOCATION, "source_code")
                .addTitles(ImportField.ON_HAND, "quantity")
                .addTitles(ImportField.IN_STOCK, "status")
                .addDecoder(
                        code -> code.equalsIgnoreCase("default") ? LocationService.MAIN : code, ImportField.LOCATION);
    }

    ImportFormat getFormat() {
        return format;
    }

    boolean matchesHeader(CsvHeader header) {
        return signature.test(header);
    }

    List<String> getTitles(ImportField field) {
        return titles.getOrDefault(field, List.of());
    }

    String decodeCell(ImportField field, String text) {
        return decoders.getOrDefault(field, UnaryOperator.identity()).apply(text);
    }

    /** In a file with that layout, every column that is neither descriptive nor a field is titled with the name of a location. */
    List<CsvHeader.Column> findLocationColumns(CsvHeader header, Collection<CsvHeader.Column> fieldColumns) {
        if (!locationLayoutSignature.test(header)) {
            return List.of();
        }
        List<CsvHeader.Column> descriptiveColumns = header.findColumns(descriptiveTitles);
        return header.listColumns().stream()
                .filter(column -> !fieldColumns.contains(column) && !descriptiveColumns.contains(column))
                .toList();
    }

    private static Predicate<CsvHeader> requireAnyTitle(String... aliases) {
        return header -> header.hasAnyColumn(List.of(aliases));
    }

    private MappingPreset addTitles(ImportField field, String... aliases) {
        titles.computeIfAbsent(field, _ -> new ArrayList<>()).addAll(List.of(aliases));
        return this;
    }

    /** In each template, {@code #} stands for the option's number. */
    private MappingPreset addOptionTitles(
            String nameTemplate, String valueTemplate, UnaryOperator<String> valueDecoder) {
        for (ImportField.OptionFields option : ImportField.OPTION_FIELDS) {
            String number = String.valueOf(option.number());
            addTitles(option.name(), nameTemplate.replace("#", number));
            addTitles(option.value(), valueTemplate.replace("#", number));
            addDecoder(valueDecoder, option.value());
        }
        return this;
    }

    private MappingPreset addDecoder(UnaryOperator<String> decoder, ImportField... fields) {
        Stream.of(fields).forEach(field -> decoders.put(field, decoder));
        return this;
    }
}
