package dev.holdfast.csv.mapping;

import dev.holdfast.csv.MappingView;
import dev.holdfast.csv.RowError;
import dev.holdfast.csv.parser.CsvHeader;
import dev.holdfast.csv.parser.CsvRow;
import dev.holdfast.platform.TextNormalizer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The column that each field of one file is read from. */
public final class ColumnMapping {
    private static final int MAX_IGNORED_TITLES = 100;
    private static final int MAX_SELECTABLE_TITLES = 500;

    private final CsvHeader header;
    private final MappingPreset preset;
    private final Map<ImportField, CsvHeader.Column> columns = new EnumMap<>(ImportField.class);
    private final List<CsvHeader.Column> locationColumns;
    private final List<RowError> errors = new ArrayList<>();
    private final boolean isSkuUnmappedByCaller;

    ColumnMapping(CsvHeader header, MappingPreset preset, Map<ImportField, List<String>> overrides) {
        this.header = header;
        this.preset = preset;
        this.isSkuUnmappedByCaller = List.of().equals(overrides.get(ImportField.SKU));
        for (ImportField field : ImportField.values()) {
            List<String> aliases = overrides.getOrDefault(field, preset.getTitles(field));
            List<CsvHeader.Column> matches = aliases.isEmpty() ? List.of() : header.findColumns(aliases);
            if (!matches.isEmpty()) {
                columns.put(field, matches.getFirst());
            } else if (overrides.containsKey(field) && !aliases.isEmpty()) {
                String title = TextNormalizer.abbreviate(aliases.getFirst());
                errors.add(new RowError(header.getRowNumber(), title, "The header has no column " + title + "."));
            }
            if (matches.size() > 1) {
                errors.add(new RowError(
                        header.getRowNumber(),
                        matches.get(1).title(),
                        "The columns %s and %s mean the same. Remove one."
                                .formatted(
                                        matches.get(0).title(), matches.get(1).title())));
            }
        }
        boolean hasOnHand = hasField(ImportField.ON_HAND) || hasField(ImportField.CURRENT_ON_HAND);
        if (hasOnHand) {
            columns.remove(ImportField.AVAILABLE);
        }
        this.locationColumns = hasOnHand || hasField(ImportField.AVAILABLE) || hasField(ImportField.LOCATION)
                ? List.of()
                : preset.findLocationColumns(header, columns.values());
    }

    /** Rejects a header that is ambiguous, or lacks a title that the caller mapped. */
    public void validateHeader() {
        if (!errors.isEmpty()) {
            throw RowError.createException(errors, errors.size());
        }
    }

    boolean identifiesProducts() {
        return hasField(ImportField.SKU)
                || (isSkuUnmappedByCaller && (hasField(ImportField.HANDLE) || hasField(ImportField.ID)));
    }

    public boolean isVendorFormat() {
        return preset.getFormat().isVendorFormat();
    }

    public boolean hasField(ImportField field) {
        return columns.containsKey(field);
    }

    public boolean hasLocationColumns() {
        return !locationColumns.isEmpty();
    }

    /** How many rows {@link #mapRow} returns. */
    public int getMappedRowCount() {
        return Math.max(locationColumns.size(), 1);
    }

    /** The file's title for {@code field}, or Holdfast's own if it is not mapped. */
    public String getTitle(ImportField field) {
        CsvHeader.Column column = columns.get(field);
        return column == null ? field.getTitle() : column.title();
    }

    public RowError createHeaderError(ImportField field, String message) {
        return new RowError(header.getRowNumber(), getTitle(field), message);
    }

    /** Returns the titles of unused columns, so that the report shows misspelt titles. */
    public List<String> getIgnoredTitles() {
        return header.listColumns().stream()
                .filter(column -> !columns.containsValue(column) && !locationColumns.contains(column))
                .limit(MAX_IGNORED_TITLES)
                .map(column -> TextNormalizer.abbreviate(column.title()))
                .toList();
    }

    /** Returns one row, or one for each location column. */
    public List<MappedRow> mapRow(CsvRow row) {
        if (locationColumns.isEmpty()) {
            return List.of(readFields(row));
        }
        return locationColumns.stream()
                .map(column -> {
                    MappedRow mappedRow = readFields(row);
                    mappedRow.setText(ImportField.LOCATION, column.title());
                    mappedRow.setText(ImportField.AVAILABLE, row.findText(column));
                    return mappedRow;
                })
                .toList();
    }

    MappingView toView(Set<ImportField> fields) {
        return new MappingView(
                preset.getFormat(),
                header.listColumns().stream()
                        .filter(column -> column.index() < MAX_SELECTABLE_TITLES || columns.containsValue(column))
                        .map(CsvHeader.Column::title)
                        .toList(),
                fields.stream()
                        .map(field ->
                                new MappingView.MappedField(field.getTitle(), hasField(field) ? getTitle(field) : ""))
                        .toList());
    }

    private MappedRow readFields(CsvRow row) {
        var mappedRow = new MappedRow(row.number(), this);
        columns.forEach((field, column) -> {
            String text = row.findText(column);
            if (text != null && text.indexOf('\0') >= 0) {
                mappedRow.addError(field, "must not contain NUL");
            } else if (text != null) {
                mappedRow.setText(field, preset.decodeCell(field, text));
            }
        });
        return mappedRow;
    }
}
