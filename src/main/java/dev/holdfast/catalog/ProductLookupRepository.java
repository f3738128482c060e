package dev.holdfast.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.jdbc.JdbcSupport;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Uncached bulk lookups of the product data that a sale needs. */
@Component
public class ProductLookupRepository {
    public record LimitGroupMember(long productId, @Nullable Long limitPerCustomer) {}

    private final JdbcTemplate db;

    ProductLookupRepository(JdbcTemplate db) {
        this.db = db;
    }

    public Map<Long, ProductSaleData> findByIds(Collection<Long> productIds) {
        Map<Long, ProductSaleData> entries = new HashMap<>();
        db.query(
                "select " + ProductSaleData.COLUMNS + " from products p where id in (" + JdbcSupport.joinIds(productIds)
                        + ")",
                row -> {
                    entries.put(row.getLong(1), ProductSaleData.mapRow(row));
                });
        return entries;
    }

    /** The products whose units count towards one purchase limit. */
    public List<LimitGroupMember> findLimitGroupMembers(String group) {
        return db.query(
                "select id, limit_per_customer from products where limit_group_key = ?",
                (row, _) -> new LimitGroupMember(row.getLong(1), row.getObject(2, Long.class)),
                JdbcSupport.toParameters(JdbcSupport.toUtf8Bytes(TextNormalizer.foldCase(group))));
    }

    /** The listed product whose sale starts next, if that is before {@code to}. */
    public Optional<ProductSaleData> findNextDrop(Instant from, Instant to) {
        return db
                .query(
                        "select " + ProductSaleData.COLUMNS
                                + " from products p where sale_starts_at > ? and sale_starts_at < ? and not discontinued and not draft order by sale_starts_at limit 1",
                        (row, _) -> ProductSaleData.mapRow(row),
                        JdbcSupport.toParameters(from, to))
                .stream()
                .findAny();
    }

    public List<Long> findIdsAfter(long productId, int limit) {
        return db.query(
                "select id from products where id > ? order by id limit ?",
                (row, n) -> row.getLong(1),
                productId,
                limit);
    }

    /** Returns the id of each existing SKU, keyed by its spelling in {@code skus}. */
    public Map<String, Long> findIdsBySku(Set<String> skus) {
        Map<String, List<String>> skusByKey = skus.stream().collect(groupingBy(TextNormalizer::foldCase));
        Map<String, Long> ids = new HashMap<>();
        if (!skus.isEmpty()) {
            db.query(
                    "select sku_key, id from products where sku_key in ("
                            + JdbcSupport.createPlaceholders(skusByKey.size()) + ")",
                    row -> {
                        for (String sku :
                                skusByKey.getOrDefault(JdbcSupport.fromUtf8Bytes(row.getBytes(1)), List.of())) {
                            ids.put(sku, row.getLong(2));
                        }
                    },
                    skusByKey.keySet().stream().map(JdbcSupport::toUtf8Bytes).toArray());
        }
        return ids;
    }

    /** Finds the product by {@code sku}, or by {@code productId} if {@code sku} is null. */
    public Optional<ProductSaleData> findByIdOrSku(@Nullable Long productId, @Nullable String sku) {
        Collection<Long> ids = sku == null
                ? List.of(requireNonNull(productId))
                : findIdsBySku(Set.of(sku)).values();
        return findByIds(ids).values().stream().findAny();
    }

    /** The distinct lengths of the SKUs that start with a zero. */
    public List<Integer> findZeroPaddedSkuLengths() {
        return db.query(
                "select distinct octet_length(sku_key) from products where sku_key >= ? and sku_key < ?",
                (row, _) -> row.getInt(1),
                JdbcSupport.toUtf8Bytes("0"),
                JdbcSupport.toUtf8Bytes("1"));
    }
}
