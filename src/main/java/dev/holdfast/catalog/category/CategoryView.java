package dev.holdfast.catalog.category;

import org.jspecify.annotations.Nullable;

public record CategoryView(long id, String name, @Nullable Long parentId) {}
