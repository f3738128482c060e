package dev.holdfast.csv.mapping;

import dev.holdfast.csv.CsvImportService;
import dev.holdfast.csv.MappingOptions;
import dev.holdfast.csv.MappingView;
import dev.holdfast.csv.RowError;
import dev.holdfast.csv.parser.CsvDocument;
import dev.holdfast.csv.parser.CsvHeader;
import dev.holdfast.csv.parser.TemporaryUploadFile;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds a file's header, and combines the preset of its format with the caller's overrides. */
public final class MappingResolver {
    private final CsvImportService.ImportType importType;
    private final List<MappingPreset> presets;
    private final boolean detectsFormat;
    private final Map<ImportField, List<String>> overrides = new EnumMap<>(ImportField.class);

    public MappingResolver(CsvImportService.ImportType importType, MappingOptions options) {
        this.importType = importType;
        this.detectsFormat = options.format() == null;
        this.presets = MappingPreset.listPresets(importType).stream()
                .filter(preset -> options.format() == null || preset.getFormat() == options.format())
                .toList();
        if (presets.isEmpty()) {
            throw ApiException.invalid(
                    "format",
                    "has no " + (importType == CsvImportService.ImportType.STOCK ? "stock" : "product") + " file");
        }
        options.columns().forEach(this::addOverride);
    }

    /** The header is the first row that has the SKU column. */
    public CsvDocument openDocument(TemporaryUploadFile upload) throws IOException {
        return findDocument(upload)
                .orElseThrow(() -> new RowError(
                                1,
                                null,
                                "No header was found. One of the first %d rows must name %s and other columns, with commas, semicolons or tabs between them. If the titles differ, map the columns."
                                        .formatted(
                                                CsvDocument.MAX_HEADER_ROW,
                                                overrides.getOrDefault(ImportField.SKU, List.of()).stream()
                                                        .findAny()
                                                        .orElse("sku")))
                        .toException("Send a mapping as in ?column=sku:Title."));
    }

    /** Without a SKU column it describes the first row that has several titles, so that a user can map them. */
    public Optional<MappingView> describeMapping(TemporaryUploadFile upload) throws IOException {
        Optional<CsvDocument> document = findDocument(upload);
        if (document.isEmpty()) {
            document = CsvDocument.open(upload, header -> header.listColumns().size() > 1);
        }
        return document.map(
                found -> resolveMapping(found.getHeader()).toView(ImportField.getMappableFields(importType)));
    }

    public ColumnMapping resolveMapping(CsvHeader header) {
        return new ColumnMapping(header, selectPreset(header), overrides);
    }

    private Optional<CsvDocument> findDocument(TemporaryUploadFile upload) throws IOException {
        return CsvDocument.open(upload, header -> resolveMapping(header).identifiesProducts());
    }

    private MappingPreset selectPreset(CsvHeader header) {
        return presets.stream()
                .filter(preset -> !detectsFormat || preset.matchesHeader(header))
                .findFirst()
                .orElseThrow();
    }

    private void addOverride(String column) {
        String[] parts = column.split(":", 2);
        ImportField field = ImportField.getMappableFields(importType).stream()
                .filter(candidate -> parts.length == 2 && candidate.getTitle().equals(parts[0]))
                .findAny()
                .orElseThrow(() -> ApiException.invalid(
                        "column",
                        "must be field:title with a field of this import, not " + TextNormalizer.abbreviate(column)));
        if (overrides.put(field, parts[1].isBlank() ? List.of() : List.of(parts[1])) != null) {
            throw ApiException.invalid("column", "must map " + field.getTitle() + " only once");
        }
    }
}
