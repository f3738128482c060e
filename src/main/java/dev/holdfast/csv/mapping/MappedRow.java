package dev.holdfast.csv.mapping;

import dev.holdfast.catalog.Sku;
import dev.holdfast.csv.RowError;
import dev.holdfast.platform.LocalizedNumberParser;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The text of each field of one row. It collects errors instead of throwing, so that all of a row's are reported. */
public final class MappedRow {
    private final int number;
    private final ColumnMapping mapping;
    private final Map<ImportField, String> texts = new EnumMap<>(ImportField.class);
    private final List<RowError> errors = new ArrayList<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    MappedRow(int number, ColumnMapping mapping) {
        this.number = number;
        this.mapping = mapping;
    }

    public int getNumber() {
        return number;
    }

    public String getTitle(ImportField field) {
        return mapping.getTitle(field);
    }

    /** True for a blank cell too. */
    public boolean hasCell(ImportField field) {
        return texts.containsKey(field);
    }

    public boolean isBlank(ImportField field) {
        return getText(field).isEmpty();
    }

    /** Empty for a blank cell and for a missing one. */
    public String getText(ImportField field) {
        return texts.getOrDefault(field, "");
    }

    /** Null removes the cell, which leaves the stored value unchanged. */
    public void setText(ImportField field, @Nullable String text) {
        if (text == null) {
            texts.remove(field);
        } else {
            texts.put(field, text);
        }
    }

    public void setTextIfBlank(ImportField field, Object value) {
        if (isBlank(field)) {
            texts.put(field, value.toString());
        }
    }

    /** Null for a blank cell, and for one that {@code parser} rejects. */
    public <T> @Nullable T parseValue(ImportField field, Function<String, T> parser) {
        return isBlank(field) ? null : parseText(field, parser);
    }

    /** Null if it is invalid. */
    public @Nullable Sku parseSku() {
        return parseText(ImportField.SKU, Sku::new);
    }

    /** A vendor's negative quantity is an oversold product, and is read as 0. */
    public @Nullable Long parseQuantity(ImportField field) {
        return parseValue(field, text -> {
            long quantity = LocalizedNumberParser.parseWholeNumber(text);
            if (quantity < 0 && mapping.isVendorFormat()) {
                addWarning(getTitle(field) + " is " + quantity + ", and is read as 0.");
                return 0L;
            }
            RequestValidation.requireRange("quantity", quantity, 0, RequestLimits.MAX_UNITS_PER_LEVEL);
            return quantity;
        });
    }

    /** Keeps only the first error of each column. */
    public void addError(ImportField field, String violation) {
        String title = getTitle(field);
        if (errors.stream().noneMatch(error -> title.equals(error.column()))) {
            errors.add(new RowError(number, title, title + " " + violation + "."));
        }
    }

    /** Records a value that is not imported as written, although the rest of the row is. */
    public void addWarning(String message) {
        warnings.add(message);
    }

    public List<RowError> getErrors() {
        return errors;
    }

    public Set<String> getWarnings() {
        return warnings;
    }

    private <T> @Nullable T parseText(ImportField field, Function<String, T> parser) {
        try {
            return parser.apply(getText(field));
        } catch (ApiException rejection) {
            addError(
                    field,
                    rejection.findFieldError().orElseThrow(() -> rejection).message());
            return null;
        }
    }
}
