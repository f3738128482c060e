package dev.holdfast.inventory;

import dev.holdfast.inventory.strategy.StockUnitRepository;
import java.util.List;

/**
 * Defines a product's {@code stock}: the units that an order can get if it names no location. That is what is available
 * at the locations that allocate automatically, less their safety stock and what backorders are owed.
 */
public final class SellableQuantity {
    private static final String AVAILABLE = "i.available + " + StockUnitRepository.POOL_SIZE_SQL;

    private static final String OF_OWN_STOCK = """
            (select greatest(coalesce(sum(case when l.active and l.auto_allocate then greatest(%s - i.safety_stock, 0) else 0 end - i.backordered), 0), 0) \
            from inventory i join locations l on l.code = i.location where i.product_id = p.id)""".formatted(AVAILABLE);

    /** The complete sets of the bundle {@code p} at the location {@code l}, with {@code %s} held back of each component. */
    private static final String BUNDLE_SETS = """
            (select min(case when cp.discontinued or cp.draft then 0 else floor(greatest(coalesce(%s - %%s, 0), 0) / c.quantity) end) \
            from bundle_components c join products cp on cp.id = c.component_id \
            left join inventory cm on cm.product_id = c.component_id and cm.location = 'main' \
            left join inventory i on i.product_id = c.component_id and i.location = l.code where c.bundle_id = p.id)""".formatted(AVAILABLE);

    /** The stock of the product {@code p}, or null if it is not tracked. */
    public static final String SQL =
            """
            (case when not p.track_inventory then null when p.components is null then %s \
            else (select coalesce(sum(%s), 0) from locations l where l.active and l.auto_allocate) end)""".formatted(OF_OWN_STOCK, BUNDLE_SETS.replace("%s", "i.safety_stock - cm.backordered"));

    /** What an order that names the location {@code l} can get of the product {@code p}, or null if it is not tracked. */
    public static final String AT_NAMED_LOCATION_SQL = """
            (case when not p.track_inventory then null when p.components is not null then %s \
            else coalesce((select %s from inventory i where i.product_id = p.id and i.location = l.code), 0) end)""".formatted(BUNDLE_SETS.replace("%s", "0"), AVAILABLE);

    /** The products {@code p}, with the join that {@link #createAtMostCondition} needs. */
    public static final String FROM_PRODUCTS = " from products p left join inventory m on m.product_id = p.id"
            + " and m.location = (select code from locations where code = 'main' and active and auto_allocate)";

    private SellableQuantity() {}

    /** Most products fail the condition at the main location alone, which costs half as much to check as the sum. */
    public static String createAtMostCondition(String maxExpression) {
        return """
                (case when not p.track_inventory or (p.components is null and m.available - m.safety_stock - m.backordered > %1$s) \
                then false else %2$s <= %1$s end)""".formatted(maxExpression, SQL);
    }

    /** Without pooled units, which never take a product across a threshold. */
    static long sumOverLocations(List<Inventory> rows, List<String> sellingLocations, boolean asLoaded) {
        long sum = 0;
        for (Inventory row : rows) {
            StockLevel level = asLoaded ? row.getLoadedLevel() : row.getLevel();
            long safetyStock = asLoaded ? row.getLoadedSafetyStock() : row.getSafetyStock();
            sum += (sellingLocations.contains(row.getLocation()) ? Math.max(level.available() - safetyStock, 0) : 0)
                    - level.backordered();
        }
        return Math.max(sum, 0);
    }

    /**
     * What a new order can take from {@code row}. Backorders are owed the first units by location priority.
     *
     * @param rows all of the product's rows
     * @param isNamed whether the order names the location, and so may take its safety stock
     */
    static long getForNewOrder(Inventory row, List<Inventory> rows, List<String> sellingLocations, boolean isNamed) {
        long owed = 0;
        for (Inventory other : rows) {
            owed += other.getBackordered();
        }
        if (owed > 0) {
            List<String> earlierLocations =
                    sellingLocations.subList(0, Math.max(sellingLocations.indexOf(row.getLocation()), 0));
            owed -= rows.stream()
                    .filter(other -> earlierLocations.contains(other.getLocation()))
                    .mapToLong(Inventory::getSellableQuantity)
                    .sum();
        }
        if (owed > 0 && row.getSellableQuantity() > 0 && sellingLocations.contains(row.getLocation())) {
            return Math.max(row.getSellableQuantity() - owed, 0);
        }
        return isNamed ? row.getReservableQuantity() : row.getSellableQuantity();
    }
}
