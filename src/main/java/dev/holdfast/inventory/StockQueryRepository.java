package dev.holdfast.inventory;

import static java.util.stream.Collectors.toMap;

import dev.holdfast.inventory.strategy.StockUnitRepository;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.WhereClauseBuilder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Queries over the stock of all products. */
@Component
class StockQueryRepository {
    /** Listed, and at or below {@code lowStockAt} or sold out. */
    private static final String IS_LOW = "(not p.discontinued and not p.draft and "
            + SellableQuantity.createAtMostCondition("coalesce(p.low_stock_at, 0)") + ")";

    /** A row with a shortfall has nothing available, which an index finds. */
    private static final String HAS_SHORTFALL = "capped_level = 0 and shortfall > 0";

    record LowStockProduct(long id, long sellableQuantity) {}

    private final JdbcClient db;
    private final LowStockIndexRepository lowStockIndex;

    StockQueryRepository(JdbcClient db, LowStockIndexRepository lowStockIndex) {
        this.lowStockIndex = lowStockIndex;
        this.db = db;
    }

    List<LowStockProduct> findLowStockProducts() {
        return db.sql("select p.id, " + SellableQuantity.SQL + SellableQuantity.FROM_PRODUCTS + " where "
                        + lowStockIndex.createLowStockCondition() + " and " + IS_LOW + " order by p.id")
                .query((row, _) -> new LowStockProduct(row.getLong(1), row.getLong(2)))
                .list();
    }

    /** Without the products that are not tracked. */
    Map<Long, Long> findSellableQuantities(List<Long> productIds) {
        return db
                .sql("select p.id, " + SellableQuantity.SQL + " from products p where p.track_inventory and p.id in ("
                        + JdbcSupport.joinIds(productIds) + ")")
                .query((row, _) -> Map.entry(row.getLong(1), row.getLong(2)))
                .list()
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    List<Long> findIdsWithUnitsToAllocate(List<Long> productIds) {
        return db.sql(
                        "select distinct i.product_id from inventory i join locations l on l.code = i.location where l.active and l.auto_allocate and i.available + "
                                + StockUnitRepository.POOL_SIZE_SQL + " > i.safety_stock and i.product_id "
                                + JdbcSupport.createIdPredicate(productIds))
                .query((row, _) -> row.getLong(1))
                .list();
    }

    long countShortfalls() {
        return new WhereClauseBuilder().and(HAS_SHORTFALL).countRows(db, "inventory");
    }

    List<Long> findShortProductIds(@Nullable Long afterId, int limit) {
        return new WhereClauseBuilder()
                .and(HAS_SHORTFALL)
                .and("product_id > ?", afterId)
                .select(db, "select distinct product_id from inventory", "product_id", limit)
                .query((row, _) -> row.getLong(1))
                .list();
    }

    long sumReserved() {
        return db.sql("select coalesce(sum(i.reserved - " + StockUnitRepository.POOL_SIZE_SQL
                        + "), 0) from inventory i")
                .query(Long.class)
                .single();
    }

    List<Long> findProductIds(
            @Nullable String sku,
            @Nullable String location,
            @Nullable Boolean isLow,
            @Nullable Long afterId,
            int limit) {
        WhereClauseBuilder where = new WhereClauseBuilder()
                .and("exists (select 1 from inventory where product_id = p.id and location = ?)", location)
                .and("p.sku_key = ?", sku == null ? null : JdbcSupport.toUtf8Bytes(TextNormalizer.foldCase(sku)))
                .and("p.id > ?", afterId);
        if (!Objects.equals(isLow, true)) {
            where.and("p.track_inventory and p.components is null");
        } else {
            where.and(lowStockIndex.createLowStockCondition());
        }
        if (isLow != null) {
            where.and((isLow ? "" : "not ") + IS_LOW);
        }
        return where.select(db, "select p.id" + SellableQuantity.FROM_PRODUCTS, "p.id", limit)
                .query((row, _) -> row.getLong(1))
                .list();
    }
}
