package dev.holdfast.catalog.group;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;

/** Products that are variants of one style. The code never changes. */
public record ProductGroup(String code, String name) {
    public ProductGroup {
        code = RequestValidation.requireCode("code", code, RequestLimits.MAX_SKU_CHARS);
        RequestValidation.requireText("name", name, RequestLimits.MAX_NAME_CHARS);
    }
}
