package dev.holdfast.catalog;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.RequestValidation;

/** A trimmed SKU. Two SKUs identify the same product if their {@link #toKey()} values are equal. */
public record Sku(String text) {
    public Sku {
        RequestValidation.requirePresent("sku", text);
        text = TextNormalizer.trimSpaces(text);
        RequestValidation.requireText("sku", text, RequestLimits.MAX_SKU_CHARS);
    }

    public String toKey() {
        return TextNormalizer.foldCase(text);
    }
}
