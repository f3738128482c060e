package dev.holdfast.csv.mapping;

import static java.util.stream.Collectors.joining;

import dev.holdfast.catalog.PairListCodec;
import dev.holdfast.csv.RowError;
import dev.holdfast.csv.parser.CsvDocument;
import dev.holdfast.platform.TextNormalizer;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Completes a variant's row from its parent: the first titled row of its handle, or the variable product that it names. */
public final class VariantResolver {
    private static final long MAX_PARENT_CHARS = 32_000_000;
    private static final int OVERHEAD_CHARS = 400;
    private static final List<ImportField> INHERITED_FIELDS = Stream.concat(
                    Stream.of(
                            ImportField.NAME,
                            ImportField.DESCRIPTION,
                            ImportField.IMAGE_URL,
                            ImportField.CATEGORY,
                            ImportField.FALLBACK_CATEGORY,
                            ImportField.STATUS,
                            ImportField.PUBLISHED),
                    ImportField.OPTION_FIELDS.stream().map(ImportField.OptionFields::name))
            .toList();

    private record Parent(String groupCode, Map<ImportField, String> texts, boolean isPublished, boolean hasStock) {}

    private final Map<String, Parent> parents = new HashMap<>();
    private final Set<String> ambiguousKeys = new HashSet<>();
    private long parentChars;

    /** Reads the whole document if it can have parents, since one may come after its variants. */
    public VariantResolver(CsvDocument document, ColumnMapping mapping) throws IOException {
        if (mapping.hasField(ImportField.HANDLE) || mapping.hasField(ImportField.PARENT)) {
            document.forEachRow(row -> mapping.mapRow(row).forEach(this::registerParent));
        }
    }

    /** Returns why the row is not a product that can be sold, or null if it is one. */
    public static @Nullable String findSkipReason(MappedRow row) {
        if (!row.isBlank(ImportField.TYPE)) {
            for (String type : List.of("variable", "grouped", "external")) {
                if (hasType(row, type)) {
                    return "A product of the type " + type + " is not sold itself."
                            + (type.equals("variable") ? " Its variations are imported." : "");
                }
            }
        }
        boolean hasOnlyImage = !row.isBlank(ImportField.HANDLE)
                && !row.isBlank(ImportField.IMAGE_URL)
                && Stream.of(ImportField.SKU, ImportField.NAME, ImportField.PRICE, ImportField.OPTION1_VALUE)
                        .allMatch(row::isBlank);
        return hasOnlyImage ? "The row has only an additional image. A product has one image." : null;
    }

    public void resolveVariant(MappedRow row) {
        DerivedIdentifiers.deriveSku(row);
        if (!row.isBlank(ImportField.HANDLE)) {
            resolveByHandle(row);
        } else if (!row.isBlank(ImportField.PARENT) && (!row.hasCell(ImportField.TYPE) || hasType(row, "variation"))) {
            resolveByParent(row);
        }
    }

    static boolean hasType(MappedRow row, String expectedType) {
        return Stream.of(row.getText(ImportField.TYPE).split(",", -1))
                .anyMatch(type -> TextNormalizer.foldCase(type).equals(expectedType));
    }

    private void resolveByHandle(MappedRow row) {
        List<ImportField.OptionFields> options = DerivedIdentifiers.listUsedOptions(row);
        Parent parent = parents.get(TextNormalizer.foldCase(row.getText(ImportField.HANDLE)));
        if (parent == null) {
            if (row.isBlank(ImportField.NAME)) {
                // The blank cells belong to a first row that is not in the file, so they clear nothing.
                INHERITED_FIELDS.stream().filter(row::isBlank).forEach(field -> row.setText(field, null));
            }
            return;
        }
        if (row.hasCell(ImportField.IMAGE_URL)) {
            // A later row's image is the next one of the product's gallery, not the variant's.
            row.setText(ImportField.IMAGE_URL, "");
        }
        inheritFields(row, parent, options);
        if (!options.isEmpty()) {
            row.setText(
                    ImportField.NAME,
                    row.getText(ImportField.NAME) + " - "
                            + options.stream()
                                    .map(option -> row.getText(option.value()))
                                    .collect(joining(" / ")));
        }
    }

    private void resolveByParent(MappedRow row) {
        String key = TextNormalizer.foldCase(row.getText(ImportField.PARENT));
        Parent parent = parents.get(key);
        if (parent == null || ambiguousKeys.contains(key)) {
            row.addError(
                    ImportField.PARENT,
                    TextNormalizer.abbreviate(row.getText(ImportField.PARENT))
                            + (parent == null
                                    ? " is no variable product in this file. Add its row"
                                    : " names two variable products that disagree"));
            return;
        }
        inheritFields(row, parent, DerivedIdentifiers.listUsedOptions(row));
        if (!parent.isPublished()) {
            row.setText(ImportField.PUBLISHED, "0");
        }
        if (parent.hasStock() && row.isBlank(ImportField.STOCK)) {
            row.setText(ImportField.STOCK, ProductFieldDeriver.SHARED_STOCK);
        }
    }

    private static void inheritFields(MappedRow row, Parent parent, List<ImportField.OptionFields> options) {
        parent.texts().forEach(row::setTextIfBlank);
        if (!options.isEmpty()) {
            Map<String, String> values = new LinkedHashMap<>();
            options.forEach(option -> values.put(row.getText(option.name()), row.getText(option.value())));
            row.setTextIfBlank(ImportField.OPTIONS, PairListCodec.formatOptions(values));
            row.setTextIfBlank(ImportField.GROUP_CODE, parent.groupCode());
            row.setTextIfBlank(ImportField.GROUP_NAME, parent.texts().getOrDefault(ImportField.NAME, ""));
        }
    }

    private void registerParent(MappedRow row) {
        if (hasType(row, "variable")) {
            DerivedIdentifiers.deriveSku(row);
            Parent parent = createParent(row, row.getText(ImportField.SKU));
            parents.put("id:" + DerivedIdentifiers.normalizeId(row), parent);
            String key = TextNormalizer.foldCase(row.getText(ImportField.SKU));
            if (!parent.equals(parents.computeIfAbsent(key, _ -> parent))) {
                ambiguousKeys.add(key);
            }
        } else if (!row.isBlank(ImportField.HANDLE)
                && !row.isBlank(ImportField.NAME)
                && !DerivedIdentifiers.listUsedOptions(row).isEmpty()) {
            String handle = row.getText(ImportField.HANDLE);
            parents.computeIfAbsent(TextNormalizer.foldCase(handle), _ -> createParent(row, handle));
        }
    }

    private Parent createParent(MappedRow row, String identifier) {
        Map<ImportField, String> texts = new EnumMap<>(ImportField.class);
        INHERITED_FIELDS.stream()
                .filter(field -> !row.isBlank(field))
                .forEach(field -> texts.put(field, row.getText(field)));
        parentChars += OVERHEAD_CHARS
                + identifier.length()
                + texts.values().stream().mapToInt(String::length).sum();
        if (parentChars > MAX_PARENT_CHARS) {
            throw RowError.createException(
                    row.getNumber(),
                    "The file has too many products with variants to hold at once. Split it before this row.");
        }
        return new Parent(
                DerivedIdentifiers.toGroupCode(identifier),
                texts,
                !Objects.equals(row.parseValue(ImportField.PUBLISHED, ProductFieldDeriver::parsePublished), false),
                !row.isBlank(ImportField.STOCK));
    }
}
