package dev.holdfast.csv.importer;

import static java.util.stream.Collectors.groupingBy;

import dev.holdfast.catalog.Sku;
import dev.holdfast.csv.mapping.ColumnMapping;
import dev.holdfast.csv.mapping.DerivedIdentifiers;
import dev.holdfast.csv.mapping.ImportField;
import dev.holdfast.csv.mapping.MappedRow;
import dev.holdfast.csv.mapping.ProductFieldDeriver;
import dev.holdfast.inventory.location.Location;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.platform.LocalizedNumberParser;
import dev.holdfast.platform.TextNormalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses the fields of a stock file. */
final class StockRowParser {
    private static final List<ImportField> QUANTITY_FIELDS = List.of(
            ImportField.ON_HAND, ImportField.CURRENT_ON_HAND, ImportField.AVAILABLE, ImportField.EXPECTED_ON_HAND);

    private final Map<String, String> locationCodes = new HashMap<>();
    private final @Nullable String defaultLocation;
    private final boolean hasLocationColumns;

    StockRowParser(ColumnMapping mapping, List<Location> locations, @Nullable String requestedLocation) {
        if (!mapping.hasLocationColumns()
                && Stream.of(ImportField.ON_HAND, ImportField.CURRENT_ON_HAND, ImportField.AVAILABLE)
                        .noneMatch(mapping::hasField)) {
            throw mapping.createHeaderError(
                            ImportField.ON_HAND,
                            "The header needs a column On hand. If its title differs, map the columns.")
                    .toException("Send a mapping as in ?column=on_hand:Title.");
        }
        hasLocationColumns = mapping.hasLocationColumns();
        defaultLocation = requestedLocation == null && locations.size() > 1
                ? null
                : LocationService.selectLocation(locations, requestedLocation).code();
        if (defaultLocation == null && !mapping.hasField(ImportField.LOCATION) && !mapping.hasLocationColumns()) {
            throw mapping.createHeaderError(
                            ImportField.LOCATION,
                            "The shop has several locations. Add a location column, or specify the location for rows that name none.")
                    .toException("Send it as ?location=.");
        }
        // A name is accepted if it is unique; codes take precedence.
        locations.stream()
                .collect(groupingBy(candidate -> TextNormalizer.foldCase(candidate.name())))
                .forEach((name, matches) -> {
                    if (matches.size() == 1) {
                        locationCodes.put(name, matches.get(0).code());
                    }
                });
        locations.forEach(candidate -> locationCodes.put(TextNormalizer.foldCase(candidate.code()), candidate.code()));
    }

    @Nullable
    StockRow parseRow(MappedRow row, ChunkResult result) {
        DerivedIdentifiers.deriveSku(row);
        for (ImportField field : QUANTITY_FIELDS) {
            if (row.getText(field).equalsIgnoreCase("not stocked")) {
                row.setText(field, null);
            }
        }
        Sku sku = row.parseSku();
        String location = resolveLocationCode(row);
        Long exported = row.parseValue(ImportField.EXPECTED_ON_HAND, LocalizedNumberParser::parseWholeNumber);
        boolean isUnedited = exported != null
                && exported.equals(row.parseValue(ImportField.ON_HAND, LocalizedNumberParser::parseWholeNumber));
        Long counted = isUnedited ? exported : row.parseQuantity(ImportField.ON_HAND);
        Long current = row.parseQuantity(
                row.hasCell(ImportField.AVAILABLE) ? ImportField.AVAILABLE : ImportField.CURRENT_ON_HAND);
        Long safetyStock = row.parseQuantity(ImportField.SAFETY_STOCK);
        Boolean isInStock = row.parseValue(ImportField.IN_STOCK, ProductFieldDeriver::parseBoolean);
        if (location == null) {
            result.addFatalErrors(row.getErrors());
        } else if (sku == null || !row.getErrors().isEmpty()) {
            result.addErrors(row.getErrors());
        } else if (Objects.equals(isInStock, false) && counted != null && counted > 0) {
            result.addSkippedRow(
                    row.getNumber(), "Status 0 means out of stock, but counting these units would put them on sale.");
        } else if (current != null && (counted == null || counted.equals(current))) {
            return new StockRow(row, sku, location, StockRow.QuantityType.OPENING, current, null, safetyStock);
        } else {
            return new StockRow(
                    row,
                    sku,
                    location,
                    isUnedited ? StockRow.QuantityType.UNEDITED : StockRow.QuantityType.COUNT,
                    counted,
                    exported == null ? current : exported,
                    safetyStock);
        }
        return null;
    }

    private @Nullable String resolveLocationCode(MappedRow row) {
        String text = row.getText(ImportField.LOCATION);
        String code = text.isEmpty() ? defaultLocation : locationCodes.get(TextNormalizer.foldCase(text));
        if (code == null) {
            row.addError(
                    ImportField.LOCATION,
                    text.isEmpty()
                            ? "is required, because there is more than one"
                            : TextNormalizer.abbreviate(text)
                                    + " is not the code or the name of one location. Rename a location, or create one"
                                    + (hasLocationColumns ? ", or remove the column" : ""));
        }
        return code;
    }
}
