package dev.holdfast.inventory;

import dev.holdfast.inventory.location.LocationService;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Loads the stock rows beyond {@code main} as a sale comes to need them, so that its cost follows the locations that it
 * uses. It loads a location for all products at first, then single products whole, and everything once that is cheaper.
 */
final class LazyRowLoader {
    private static final int MAX_LOCATION_LOADS = 3;
    private static final int MAX_PRODUCT_LOADS = 8;

    /** {@code mainVersion} is that of the product's row at {@code main}, in the same statement. */
    record LoadedRow(Inventory row, long mainVersion) {}

    interface RowQuery {
        /** Without a {@code location}, at all but {@code main}. */
        List<LoadedRow> findRows(Set<Long> productIds, @Nullable String location);
    }

    private final RowQuery query;
    private final Set<Long> incompleteIds;
    private final Set<String> loadedLocations = new HashSet<>(Set.of(LocationService.MAIN));
    private int productLoadCount;

    LazyRowLoader(Set<Long> productIds, RowQuery query) {
        this.incompleteIds = new HashSet<>(productIds);
        this.query = query;
    }

    /** The result may repeat rows that it has returned before. */
    List<LoadedRow> loadRow(long productId, String location) {
        if (loadedLocations.contains(location) || !incompleteIds.contains(productId)) {
            return List.of();
        } else if (loadedLocations.size() > MAX_LOCATION_LOADS) {
            return loadAllRows(productId);
        }
        loadedLocations.add(location);
        return query.findRows(incompleteIds, location);
    }

    List<LoadedRow> loadAllRows(long productId) {
        if (!incompleteIds.contains(productId)) {
            return List.of();
        }
        Set<Long> productIds = ++productLoadCount > MAX_PRODUCT_LOADS ? Set.copyOf(incompleteIds) : Set.of(productId);
        incompleteIds.removeAll(productIds);
        return query.findRows(productIds, null);
    }
}
