package dev.holdfast.csv.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.holdfast.platform.LocalizedNumberParser;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.Sha256Hash;
import dev.holdfast.platform.TextNormalizer;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Derives the SKU of a row that has none. It depends only on cells that product and inventory files share. */
public final class DerivedIdentifiers {
    /** The option value of a product that has no variants. */
    private static final String NO_OPTION = "Default Title";

    private static final int HASH_CHARS = 16;

    private DerivedIdentifiers() {}

    public static void deriveSku(MappedRow row) {
        if (!row.isBlank(ImportField.SKU)) {
            return;
        }
        if (!row.isBlank(ImportField.HANDLE)) {
            row.setText(
                    ImportField.SKU,
                    shortenIdentifier(Stream.concat(
                                    Stream.of(row.getText(ImportField.HANDLE)),
                                    listUsedOptions(row).stream().map(option -> row.getText(option.value())))
                            .collect(joining("/"))));
        } else if (!row.isBlank(ImportField.ID)) {
            row.setText(ImportField.SKU, "id-" + normalizeId(row));
        }
    }

    /** The same for {@code 44} and for the {@code 44.0} of a data frame. */
    public static String normalizeId(MappedRow row) {
        return Objects.toString(row.parseValue(ImportField.ID, LocalizedNumberParser::parseWholeNumber), "");
    }

    public static List<ImportField.OptionFields> listUsedOptions(MappedRow row) {
        return ImportField.OPTION_FIELDS.stream()
                .filter(option -> !row.isBlank(option.value())
                        && !row.getText(option.value()).equalsIgnoreCase(NO_OPTION))
                .toList();
    }

    /** A group's code is a path segment, so it cannot contain every character that a SKU can. */
    public static String toGroupCode(String identifier) {
        String code = identifier.replaceAll("[/\\\\;%]", "-");
        return shortenIdentifier(code.equals(identifier) ? code : code + "-" + hashIdentifier(identifier));
    }

    private static String shortenIdentifier(String identifier) {
        return identifier.codePointCount(0, identifier.length()) <= RequestLimits.MAX_SKU_CHARS
                ? identifier
                : identifier.substring(
                                0, identifier.offsetByCodePoints(0, RequestLimits.MAX_SKU_CHARS - HASH_CHARS - 1))
                        + "-" + hashIdentifier(identifier);
    }

    private static String hashIdentifier(String identifier) {
        return HexFormat.of()
                .toHexDigits(Sha256Hash.of(TextNormalizer.foldCase(identifier).getBytes(UTF_8))
                        .getMostSignificantBits());
    }
}
