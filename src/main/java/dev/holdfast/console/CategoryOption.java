package dev.holdfast.console;

import static java.util.Objects.requireNonNull;

import dev.holdfast.catalog.category.CategoryPathResolver;
import dev.holdfast.catalog.category.CategoryService;
import dev.holdfast.catalog.category.CategoryView;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A category as lists and menus show it: by its whole path. */
record CategoryOption(long id, String name, @Nullable Long parentId, String path) {
    public CategoryView toView() {
        return new CategoryView(id, name, parentId);
    }

    static List<CategoryOption> loadAll(CategoryService categories) {
        CategoryPathResolver paths = categories.createPathResolver();
        return paths.getCategories().stream()
                .map(category -> new CategoryOption(
                        category.id(),
                        category.name(),
                        category.parentId(),
                        requireNonNull(paths.getPath(category.id()))))
                .sorted(Comparator.comparing(option -> CategoryPathResolver.normalizePath(option.path())))
                .toList();
    }
}
