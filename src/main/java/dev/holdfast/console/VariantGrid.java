package dev.holdfast.console;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.holdfast.product.ProductGroupView;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A group's variants with the values of their first option as columns, and those of the other options as rows. */
record VariantGrid(String columnOption, Set<String> columns, Map<String, Map<String, ProductGroupView.Variant>> rows) {
    static VariantGrid of(List<ProductGroupView.Variant> variants) {
        String columnOption = variants.stream()
                .flatMap(variant -> variant.options().keySet().stream())
                .findFirst()
                .orElse("");
        var grid = new VariantGrid(columnOption, new LinkedHashSet<>(), new LinkedHashMap<>());
        for (ProductGroupView.Variant variant : variants) {
            var otherOptions = new TreeMap<>(variant.options());
            String column = requireNonNullElse(otherOptions.remove(columnOption), "");
            grid.columns.add(column);
            grid.rows
                    .computeIfAbsent(
                            otherOptions.entrySet().stream()
                                    .map(option -> option.getKey() + " " + option.getValue())
                                    .collect(joining(", ")),
                            _ -> new HashMap<>())
                    .put(column, variant);
        }
        return grid;
    }
}
