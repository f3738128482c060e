package dev.holdfast.inventory;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.holdfast.catalog.ProductSaleData;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.inventory.strategy.StockUnitRepository;
import dev.holdfast.ledger.StockKey;
import dev.holdfast.platform.jdbc.JdbcSupport;
import jakarta.persistence.EntityManager;
import jakarta.persistence.FlushModeType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Loads and stores the stock rows of one transaction. */
@Component
public class InventoryRepository {
    /** Hibernate sends a statement for each row. Above this count, one set-based statement is faster. */
    static final int MAX_ROWS_PER_FLUSH = 4;

    /** A larger transaction cannot be flushed anyway, and reads its rows faster without Hibernate's bookkeeping. */
    private static final int MAX_MANAGED_PRODUCTS = 16;

    private static final String BULK_LOAD_QUERY = "select " + ProductSaleData.COLUMNS + """
            , i.location, i.available, i.reserved, i.committed, i.shortfall, i.backordered, i.safety_stock, i.version, i.pooled,
              case when l.active and l.auto_allocate then l.priority end
            from products p
            left join inventory i on i.product_id = p.id %s
            left join locations l on l.code = i.location
            where p.id %s""";

    private static final String LOAD_QUERY = "select " + ProductSaleData.HQL_PROJECTION + """
            , i, case when l.active and l.autoAllocate then l.priority end
            from Product p
            left join Inventory i on i.productId = p.id %s
            left join Location l on l.code = i.location
            where p.id in (%s)""";

    /** Loading rows lazily takes more queries, so it must save at least this many rows. */
    private static final int MIN_SAVED_ROWS = 150;

    private record QueryShape(int parameterCount, boolean isMainOnly) {}

    /** In the last full load. A hint, which saves a shop with few locations a query. */
    private volatile int rowsPerProduct = 1;

    private final Map<QueryShape, String> loadQueries = new ConcurrentHashMap<>();
    private final EntityManager entities;
    private final JdbcTemplate db;
    private final LocationService locations;
    private final StockRowWriter writer;

    InventoryRepository(EntityManager entities, JdbcTemplate db, LocationService locations, StockRowWriter writer) {
        this.writer = writer;
        this.entities = entities;
        this.db = db;
        this.locations = locations;
    }

    /** The rows as they are stored, with their products and their locations' priorities. */
    public InventoryUnitOfWork loadUnitOfWork(Set<Long> productIds, boolean locked) {
        List<Object[]> result = queryProductsWithStock(List.copyOf(productIds), false);
        rowsPerProduct = result.size() / Math.max(productIds.size(), 1);
        return createUnitOfWork(productIds, result, locked);
    }

    /** For new products, which have no rows to load. */
    InventoryUnitOfWork createEmptyUnitOfWork(List<ProductSaleData> products) {
        Map<Long, ProductSaleData> productsById =
                products.stream().collect(Collectors.toMap(ProductSaleData::productId, product -> product));
        return new InventoryUnitOfWork(productsById.keySet(), List.of(), false, productsById, List.of(), locations);
    }

    /** With many locations, it loads the rows at {@code main} now, and others as the sale uses them. */
    public InventoryUnitOfWork loadUnitOfWorkForSale(Set<Long> productIds) {
        if ((rowsPerProduct - 3L) * productIds.size() < MIN_SAVED_ROWS) {
            return loadUnitOfWork(productIds, false);
        }
        InventoryUnitOfWork stock =
                createUnitOfWork(productIds, queryProductsWithStock(List.copyOf(productIds), true), false);
        stock.loadOtherRowsLazily(new LazyRowLoader(productIds, this::findOtherRows));
        return stock;
    }

    /** It must not flush, because the rows in memory may be half changed. */
    private List<LazyRowLoader.LoadedRow> findOtherRows(Set<Long> productIds, @Nullable String location) {
        return entities
                .createQuery(
                        "select i, m.version from Inventory i join Inventory m on m.productId = i.productId and m.location = 'main' where i.productId in :ids and i.location "
                                + (location == null ? "<>" : "=") + " :location",
                        Object[].class)
                .setParameter("ids", productIds)
                .setParameter("location", requireNonNullElse(location, LocationService.MAIN))
                .setFlushMode(FlushModeType.COMMIT)
                .getResultList()
                .stream()
                .map(row -> new LazyRowLoader.LoadedRow((Inventory) row[0], (Long) row[1]))
                .toList();
    }

    private InventoryUnitOfWork createUnitOfWork(Set<Long> productIds, List<Object[]> result, boolean locked) {
        List<Inventory> rows = new ArrayList<>();
        Map<Long, ProductSaleData> products = new HashMap<>();
        Map<String, Integer> priorities = new HashMap<>();
        for (Object[] row : result) {
            ProductSaleData product = (ProductSaleData) row[0];
            products.put(product.productId(), product);
            if (row[1] instanceof Inventory inventory) {
                rows.add(inventory);
                if (row[2] instanceof Integer priority) {
                    priorities.put(inventory.getLocation(), priority);
                }
            }
        }
        List<String> sellingLocations = priorities.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .toList();
        return new InventoryUnitOfWork(productIds, rows, locked, products, sellingLocations, locations);
    }

    /**
     * Hibernate caches no plan for a list parameter, and treats the only parameter of an {@code in} as one. So each id is
     * a parameter, and their count is padded to a power of two, from 2.
     */
    private List<Object[]> queryProductsWithStock(List<Long> productIds, boolean isMainOnly) {
        if (productIds.isEmpty()) {
            return List.of();
        }
        String locationCondition = isMainOnly ? "and i.location = 'main'" : "";
        if (productIds.size() > MAX_MANAGED_PRODUCTS) {
            return db.query(
                    BULK_LOAD_QUERY.formatted(locationCondition, JdbcSupport.createIdPredicate(productIds)),
                    (row, _) -> mapProductWithStock(row));
        }
        int parameterCount = Math.max(2, Integer.highestOneBit(2 * productIds.size() - 1));
        String hql = loadQueries.computeIfAbsent(
                new QueryShape(parameterCount, isMainOnly),
                _ -> LOAD_QUERY.formatted(
                        locationCondition,
                        IntStream.rangeClosed(1, parameterCount)
                                .mapToObj(position -> "?" + position)
                                .collect(joining(","))));
        var query = entities.createQuery(hql, Object[].class);
        for (int index = 0; index < parameterCount; index++) {
            query.setParameter(index + 1, productIds.get(Math.min(index, productIds.size() - 1)));
        }
        return query.getResultList();
    }

    /** The rows as they are shown, with the units of a pool back among the available ones. */
    public List<Inventory> findDisplayedRows(Collection<Long> productIds) {
        return db.query(
                "select product_id, location, available + %1$s, reserved - %1$s, committed, shortfall, backordered, safety_stock, version"
                                .formatted(StockUnitRepository.POOL_SIZE_SQL)
                        + " from inventory i where product_id " + JdbcSupport.createIdPredicate(productIds),
                (row, _) -> mapInventory(row));
    }

    /** Locks the rows in key order, and returns those that have a pool. */
    public List<StockKey> lockRows(Collection<Long> productIds) {
        List<StockKey> pooled = new ArrayList<>();
        db.query(createKeyQuery(productIds) + " order by product_id, location for update", row -> {
            if (row.getBoolean(3)) {
                pooled.add(mapKey(row));
            }
        });
        return pooled;
    }

    /** The rows that another transaction has locked. */
    List<StockKey> findLockedKeys(Collection<Long> productIds) {
        Set<StockKey> unlocked =
                Set.copyOf(db.query(createKeyQuery(productIds) + " for update skip locked", (row, _) -> mapKey(row)));
        return db.query(createKeyQuery(productIds), (row, _) -> mapKey(row)).stream()
                .filter(key -> !unlocked.contains(key))
                .toList();
    }

    /** Writes the rows, and fails with an optimistic locking exception if one has changed since it was loaded. */
    public void saveAll(List<Inventory> rows) {
        Map<Boolean, List<Inventory>> byIsStored =
                rows.stream().collect(Collectors.partitioningBy(row -> row.getLoadedVersion() > 0));
        List<Inventory> stored = byIsStored.getOrDefault(true, List.of());
        // Hibernate skips an unmodified row, whose version must be checked all the same.
        if (stored.size() <= MAX_ROWS_PER_FLUSH
                && stored.stream().allMatch(row -> row.isModified() && entities.contains(row))) {
            entities.flush();
        } else {
            detachRows(stored);
            writer.updateRows(stored);
        }
        writer.insertRows(byIsStored.getOrDefault(false, List.of()));
    }

    /** Levels of {@code available}, with both ends included. */
    public record AvailabilityRange(long min, long max) {}

    /**
     * Adds each row's changes to its stored level without checking the version, and returns the rows that changed.
     *
     * @throws StockStateConflictException if a row's {@code available} is outside its range, before or after
     */
    public List<Inventory> saveDifferences(List<Inventory> rows, Function<Inventory, AvailabilityRange> ranges) {
        detachRows(rows);
        List<Inventory> modified = rows.stream().filter(Inventory::isModified).toList();
        writer.addDifferences(modified, ranges);
        return modified;
    }

    private static String createKeyQuery(Collection<Long> productIds) {
        return "select product_id, location, pooled from inventory where product_id in ("
                + JdbcSupport.joinIds(productIds) + ")";
    }

    private void detachRows(List<Inventory> rows) {
        if (entities.unwrap(Session.class).getStatistics().getEntityCount() > 0) {
            rows.forEach(entities::detach);
        }
    }

    /** In the shape of a row of {@link #LOAD_QUERY}. */
    private static Object[] mapProductWithStock(ResultSet row) throws SQLException {
        ProductSaleData product = ProductSaleData.mapRow(row);
        String location = row.getString(16);
        var level = new StockLevel(row.getLong(17), row.getLong(18), row.getLong(19), row.getLong(20), row.getLong(21));
        return new Object[] {
            product,
            location == null
                    ? null
                    : new Inventory(
                            product.productId(), location, level, row.getLong(22), row.getLong(23), row.getBoolean(24)),
            row.getObject(25, Integer.class)
        };
    }

    private static StockKey mapKey(ResultSet row) throws SQLException {
        return new StockKey(row.getLong(1), row.getString(2));
    }

    private static Inventory mapInventory(ResultSet row) throws SQLException {
        StockLevel level =
                new StockLevel(row.getLong(3), row.getLong(4), row.getLong(5), row.getLong(6), row.getLong(7));
        return new Inventory(row.getLong(1), row.getString(2), level, row.getLong(8), row.getLong(9));
    }
}
