package dev.holdfast.catalog.category;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.RequestValidation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves case-insensitive category paths, such as {@code Kitchen > Mugs}. In a name, {@code \>} is a literal sign. */
public final class CategoryPathResolver {
    private static final int MAX_DEPTH = 20;
    private static final Pattern SEPARATOR = Pattern.compile("(?<!\\\\)>");

    private record ParentAndNameKey(@Nullable Long parentId, String foldedName) {}

    private final Map<Long, CategoryView> byId = new HashMap<>();
    private final Map<ParentAndNameKey, Long> idsByParentAndName = new HashMap<>();
    private final Map<String, Long> idsByPath = new HashMap<>();
    private final Function<CategoryRequest, CategoryView> create;

    /** Null once the stored categories are indexed. */
    private @Nullable Supplier<List<Category>> loader;

    private boolean hasCreatedCategories;

    CategoryPathResolver(Supplier<List<Category>> loader, Function<CategoryRequest, CategoryView> create) {
        this.loader = loader;
        this.create = create;
    }

    /** Splits {@code path} and validates each segment as a category name. */
    public static List<String> splitPath(String path) {
        List<String> names = Stream.of(SEPARATOR.split(path, MAX_DEPTH + 1))
                .map(CategoryPathResolver::unescapeName)
                .map(TextNormalizer::trimSpaces)
                .toList();
        RequestValidation.requireSize("category", names, 1, MAX_DEPTH);
        names.forEach(name -> RequestValidation.requireText("category", name, RequestLimits.MAX_NAME_CHARS));
        return names;
    }

    /** Returns the canonical form of {@code path}, for comparison. */
    public static String normalizePath(String path) {
        return Stream.of(unescapeName(path).split(">", -1))
                .map(TextNormalizer::foldCase)
                .collect(joining(">"));
    }

    public List<CategoryView> getCategories() {
        loadCategoriesOnce();
        return List.copyOf(byId.values());
    }

    public static String escapeName(String name) {
        return name.replace(">", "\\>");
    }

    private static String unescapeName(String name) {
        return name.replace("\\>", ">");
    }

    /** For display. */
    public @Nullable String getPath(@Nullable Long id) {
        String path = getEscapedPath(id);
        return path == null ? null : unescapeName(path);
    }

    /** The form that {@link #findOrCreate} resolves to the same category. */
    public @Nullable String getEscapedPath(@Nullable Long id) {
        if (id == null) {
            return null;
        }
        loadCategoriesOnce();
        CategoryView category = byId.get(id);
        if (category == null) {
            return null;
        }
        String parentPath = getEscapedPath(category.parentId());
        return (parentPath == null ? "" : parentPath + " > ") + escapeName(category.name());
    }

    /** Creates missing categories. If two have the same path, returns the lower id. */
    public long findOrCreate(String path) {
        return idsByPath.computeIfAbsent(path, this::resolvePath);
    }

    public boolean hasCreatedCategories() {
        return hasCreatedCategories;
    }

    private void loadCategoriesOnce() {
        if (loader != null) {
            loader.get().forEach(category -> indexCategory(category.toView()));
            loader = null;
        }
    }

    private long resolvePath(String path) {
        loadCategoriesOnce();
        Long id = null;
        for (String name : splitPath(path)) {
            Long existingId = idsByParentAndName.get(new ParentAndNameKey(id, TextNormalizer.foldCase(name)));
            hasCreatedCategories |= existingId == null;
            id = existingId == null ? indexCategory(create.apply(new CategoryRequest(name, id))) : existingId;
        }
        return requireNonNull(id);
    }

    private Long indexCategory(CategoryView category) {
        byId.put(category.id(), category);
        return idsByParentAndName.merge(
                new ParentAndNameKey(category.parentId(), TextNormalizer.foldCase(category.name())),
                category.id(),
                Math::min);
    }
}
