package dev.holdfast.product;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.catalog.search.SearchIndexRepository;
import dev.holdfast.catalog.search.SearchTextNormalizer;
import dev.holdfast.inventory.LowStockIndexRepository;
import dev.holdfast.inventory.SellableQuantity;
import dev.holdfast.inventory.incoming.IncomingStockRepository;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.WhereClauseBuilder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Finds products, with the part of a product that changes without its version. */
@Component
class ProductStockRepository {
    record StockRow(
            long id,
            long version,
            @Nullable Long stock,
            boolean acceptsBackorders,
            @Nullable Instant expectedAt,
            @Nullable Instant componentSaleStartsAt) {}

    private static final int FIRST_BLOCK_COUNT = 32;

    private static final String SELECT =
            "select p.id, p.version, %s, %s, case when p.backorder_limit > 0 then %s end expected_at, %s component_sale_starts_at"
                    .formatted(
                            SellableQuantity.SQL,
                            ProductConditions.ACCEPTS_BACKORDERS,
                            IncomingStockRepository.NEXT_EXPECTED_AT_SQL,
                            ProductConditions.COMPONENT_SALE_STARTS_AT);

    private final JdbcClient db;
    private final ProductConditions conditions;
    private final LowStockIndexRepository lowStockIndex;
    private final SearchIndexRepository searchIndex;

    ProductStockRepository(
            JdbcClient db,
            ProductConditions conditions,
            LowStockIndexRepository lowStockIndex,
            SearchIndexRepository searchIndex) {
        this.searchIndex = searchIndex;
        this.lowStockIndex = lowStockIndex;
        this.db = db;
        this.conditions = conditions;
    }

    List<StockRow> findByIds(Set<Long> ids) {
        return db.sql(SELECT + " from products p where p.id in (" + JdbcSupport.joinIds(ids) + ")")
                .query((row, _) -> mapStockRow(row))
                .list();
    }

    /** By id. */
    List<StockRow> findProducts(
            ProductQueryService.Filter filter,
            boolean isListedOnly,
            ProductView.@Nullable Status status,
            @Nullable Long afterId,
            int limit) {
        boolean needsNoStock = Objects.equals(filter.inStock(), false)
                || status == ProductView.Status.SOLD_OUT
                || status == ProductView.Status.BACKORDER;
        String stockCondition = needsNoStock ? lowStockIndex.createSoldOutCondition() : "true";
        List<String> words = SearchTextNormalizer.splitWords(filter.q());
        if (filter.q() == null) {
            return selectProducts(stockCondition, words, filter, isListedOnly, status, afterId, limit);
        }
        List<StockRow> rows = new ArrayList<>();
        long searchedThroughId = requireNonNullElse(afterId, 0L);
        // A common word fills the page from the first blocks, and a rare one has few candidates.
        for (int blockCount = FIRST_BLOCK_COUNT; rows.size() < limit; blockCount *= 4) {
            List<SearchIndexRepository.IdRange> ranges =
                    searchIndex.findCandidateRanges(words, searchedThroughId, blockCount);
            if (!ranges.isEmpty()) {
                rows.addAll(selectProducts(
                        stockCondition + " and " + ProductConditions.createRangeCondition(ranges),
                        words,
                        filter,
                        isListedOnly,
                        status,
                        afterId,
                        limit - rows.size()));
                searchedThroughId = ranges.getLast().last();
            }
            if (ranges.size() < blockCount) {
                break;
            }
        }
        return rows;
    }

    private List<StockRow> selectProducts(
            String idCondition,
            List<String> words,
            ProductQueryService.Filter filter,
            boolean isListedOnly,
            ProductView.@Nullable Status status,
            @Nullable Long afterId,
            int limit) {
        WhereClauseBuilder where = new WhereClauseBuilder()
                .and(idCondition)
                .and(
                        "p.sku_key = ?",
                        filter.sku() == null ? null : JdbcSupport.toUtf8Bytes(TextNormalizer.foldCase(filter.sku())))
                .and(
                        "p.barcode = ?",
                        filter.barcode() == null
                                ? null
                                : JdbcSupport.toUtf8Bytes(TextNormalizer.trimSpaces(filter.barcode())))
                .and("p.id > ?", afterId);
        words.forEach(word -> where.and(ProductConditions.CONTAINS_WORD, SearchTextNormalizer.createLikePattern(word)));
        conditions.addFilters(where, isListedOnly, filter.categoryId(), filter.inStock());
        if (status != null) {
            conditions.addStatus(where, status);
        }
        return where.select(db, SELECT + SellableQuantity.FROM_PRODUCTS, "p.id", limit)
                .query((row, _) -> mapStockRow(row))
                .list();
    }

    List<StockRow> findVariants(List<String> groupCodes) {
        return db.sql(SELECT + " from products p where p.group_code in ("
                        + JdbcSupport.createPlaceholders(groupCodes.size()) + ")")
                .params(groupCodes)
                .query((row, _) -> mapStockRow(row))
                .list();
    }

    /** At the active pickup locations, by priority. */
    List<ProductQueryService.LocationAvailability> findPickupAvailability(long productId) {
        return db.sql(
                        "select l.code, l.name, " + SellableQuantity.AT_NAMED_LOCATION_SQL
                                + " from products p join locations l on l.active and l.pickup where p.id = ? order by l.priority, l.code")
                .param(productId)
                .query((row, _) -> new ProductQueryService.LocationAvailability(
                        row.getString(1), row.getString(2), getOptionalLong(row, 3)))
                .list();
    }

    private static StockRow mapStockRow(ResultSet row) throws SQLException {
        return new StockRow(
                row.getLong(1),
                row.getLong(2),
                getOptionalLong(row, 3),
                row.getBoolean(4),
                JdbcSupport.getOptionalInstant(row, "expected_at"),
                JdbcSupport.getOptionalInstant(row, "component_sale_starts_at"));
    }

    private static @Nullable Long getOptionalLong(ResultSet row, int column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : value;
    }
}
