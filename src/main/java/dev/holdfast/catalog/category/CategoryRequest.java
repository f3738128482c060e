package dev.holdfast.catalog.category;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import org.jspecify.annotations.Nullable;

public record CategoryRequest(String name, @Nullable Long parentId) {
    public CategoryRequest {
        RequestValidation.requireText("name", name, RequestLimits.MAX_NAME_CHARS);
    }
}
