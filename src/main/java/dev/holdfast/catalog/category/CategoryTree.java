package dev.holdfast.catalog.category;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A snapshot of all categories. */
public final class CategoryTree {
    private final NavigableMap<Long, CategoryView> byId = new TreeMap<>();
    private final Map<Long, List<Long>> children = new HashMap<>();

    CategoryTree(List<Category> categories) {
        for (Category category : categories) {
            CategoryView view = category.toView();
            byId.put(view.id(), view);
            if (view.parentId() != null) {
                children.computeIfAbsent(view.parentId(), id -> new ArrayList<>())
                        .add(view.id());
            }
        }
    }

    public List<Long> getSubtreeIds(long id) {
        List<Long> subtreeIds = new ArrayList<>(List.of(id));
        for (int i = 0; i < subtreeIds.size(); i++) {
            subtreeIds.addAll(children.getOrDefault(subtreeIds.get(i), List.of()));
        }
        return subtreeIds;
    }

    CursorPage<CategoryView> getPage(CursorPageRequest paging) {
        Collection<CategoryView> remaining = byId.tailMap(
                        requireNonNullElse(paging.parseCursor(Long::valueOf), 0L), false)
                .values();
        return paging.toPage(remaining.stream().limit(paging.getFetchSize()).toList(), CategoryView::id);
    }
}
