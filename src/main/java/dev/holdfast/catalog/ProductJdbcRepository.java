package dev.holdfast.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.holdfast.catalog.category.CategoryRepository;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.OptimisticBatchWriter;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Reads and writes hundreds of products in a few statements, where Hibernate would send one for each. */
@Component
public class ProductJdbcRepository {
    static final String COLUMNS = "sku, sku_key, name, price, description, image_url, category_id, low_stock_at,"
            + " sale_starts_at, limit_per_customer, limit_group, limit_group_key, discontinued, search_text,"
            + " barcode, group_code, options, options_key, draft, track_inventory, requires_shipping, components, backorder_limit";

    private static final String SELECT = "select id, version, discontinued, sku, name, price, description, image_url,"
            + " category_id, low_stock_at, sale_starts_at, limit_per_customer, limit_group,"
            + " barcode, group_code, options, draft, track_inventory, requires_shipping, components, backorder_limit from products ";
    private static final String INSERT =
            "insert into products (" + COLUMNS + ", version) values (" + COLUMNS.replaceAll("\\w+", "?") + ", ?)";
    private static final OptimisticBatchWriter WRITER = new OptimisticBatchWriter("products", "id", COLUMNS);

    /** Keeps a statement well below a server's default {@code max_allowed_packet}. */
    private static final int MAX_STATEMENT_CHARS = 2_000_000;

    private static final int MAX_CHARS_WITHOUT_DESCRIPTION = 10_000;

    /** The target state of a product. A null {@code current} means an insert. */
    public record ProductUpsert(@Nullable VersionedProduct current, ProductDetails details, boolean discontinued) {}

    private final JdbcTemplate db;

    private final CategoryRepository categories;
    private final ProductChangePublisher changes;

    ProductJdbcRepository(JdbcTemplate db, CategoryRepository categories, ProductChangePublisher changes) {

        this.db = db;

        this.categories = categories;
        this.changes = changes;
    }

    /** Oldest first. */
    public CursorPage<VersionedProduct> findPage(CursorPageRequest paging) {
        long after = requireNonNullElse(paging.parseCursor(Long::valueOf), 0L);
        return paging.toPage(
                db.query(
                        SELECT + "where id > ? order by id limit ?",
                        (row, n) -> mapProduct(row),
                        after,
                        paging.getFetchSize()),
                VersionedProduct::id);
    }

    List<VersionedProduct> findByIds(List<Long> ids) {
        return db.query(SELECT + "where id in (" + JdbcSupport.joinIds(ids) + ")", (row, n) -> mapProduct(row));
    }

    /** The products that have the barcode of one of {@code candidates}, or its group and options. */
    List<VersionedProduct> findByBarcodeOrVariant(List<ProductDetails> candidates) {
        List<VersionedProduct> found = new ArrayList<>();
        RowCallbackHandler collector = row -> found.add(mapProduct(row));
        JdbcSupport.selectIn(
                db,
                SELECT + "where barcode in (%s)",
                candidates.stream()
                        .map(details -> JdbcSupport.toUtf8Bytes(details.barcode()))
                        .filter(Objects::nonNull)
                        .toList(),
                collector);
        JdbcSupport.selectIn(
                db,
                SELECT + "where options_key in (%s)",
                candidates.stream()
                        .map(ProductDetails::createVariantKey)
                        .filter(Objects::nonNull)
                        .toList(),
                collector);
        return found;
    }

    /** Returns the existing products, keyed by {@link Sku#toKey()}. */
    public Map<String, VersionedProduct> findBySkus(List<Sku> skus) {
        return selectBySkus(skus, "");
    }

    @Transactional(propagation = Propagation.MANDATORY)
    public Map<String, VersionedProduct> lockBySkus(List<Sku> skus) {
        return selectBySkus(skus, " order by sku_key for update");
    }

    /**
     * Each upsert gets a new version and an event, so leave out those that change nothing. Existing products must have
     * been {@linkplain #lockBySkus locked}.
     *
     * @param afterWrite runs once the rows are written, before their events and audit entries are
     * @return the new products, by SKU
     */
    @Transactional(propagation = Propagation.MANDATORY)
    public Map<String, VersionedProduct> saveAll(List<ProductUpsert> upserts, Runnable afterWrite) {
        lockCategories(upserts);
        updateProducts(
                upserts.stream().filter(upsert -> upsert.current() != null).toList());
        Map<String, Long> newIds = insertProducts(
                upserts.stream().filter(upsert -> upsert.current() == null).toList());
        afterWrite.run();
        Map<String, VersionedProduct> newProducts = new HashMap<>();
        List<ProductsChangedEvent.Change> productChanges = new ArrayList<>();
        for (ProductUpsert upsert : upserts) {
            VersionedProduct current = upsert.current();
            String sku = upsert.details().sku();
            var saved = new VersionedProduct(
                    current == null ? requireNonNull(newIds.get(sku)) : current.id(),
                    current == null ? 0 : current.version() + 1,
                    upsert.discontinued(),
                    upsert.details());
            if (current == null) {
                newProducts.put(sku, saved);
            }
            productChanges.add(new ProductsChangedEvent.Change(current, saved));
        }
        changes.publishChanges(productChanges);
        return newProducts;
    }

    /** Returns ids by SKU. They ascend, so one range has them all, and perhaps some of another transaction. */
    private Map<String, Long> insertProducts(List<ProductUpsert> inserts) {
        Map<String, Long> ids = new HashMap<>();
        if (!inserts.isEmpty()) {
            JdbcSupport.executeBatch(
                    db,
                    INSERT,
                    inserts.stream()
                            .<@Nullable Object[]>map(insert -> toParameters(insert, 0))
                            .toList());
            db.query(
                    "select sku, id from products where id >= (select id from products where sku_key = ?)",
                    row -> {
                        ids.put(row.getString(1), row.getLong(2));
                    },
                    JdbcSupport.toParameters(JdbcSupport.toUtf8Bytes(
                            new Sku(inserts.getFirst().details().sku()).toKey())));
        }
        return ids;
    }

    /** Uses multi-row statements, because the drivers execute a batch of updates row by row. */
    private void updateProducts(List<ProductUpsert> updates) {
        int maxDescriptionChars = updates.stream()
                .mapToInt(update ->
                        Objects.toString(update.details().description(), "").length())
                .max()
                .orElse(0);
        updates.stream()
                .<@Nullable Object[]>map(ProductJdbcRepository::toUpdateParameters)
                .gather(Gatherers.windowFixed(
                        MAX_STATEMENT_CHARS / (maxDescriptionChars + MAX_CHARS_WITHOUT_DESCRIPTION)))
                .forEach(rows -> WRITER.update(db, rows));
    }

    private static @Nullable Object[] toUpdateParameters(ProductUpsert update) {
        VersionedProduct current = requireNonNull(update.current());
        @Nullable Object[] values = toParameters(update, current.version() + 1);
        @Nullable Object[] parameters = new Object[values.length + 1];
        parameters[0] = current.id();
        System.arraycopy(values, 0, parameters, 1, values.length);
        return parameters;
    }

    private void lockCategories(List<ProductUpsert> upserts) {
        Set<Long> ids = upserts.stream()
                .map(upsert -> upsert.details().categoryId())
                .filter(Objects::nonNull)
                .collect(toSet());
        if (!ids.isEmpty() && categories.findForShareByIdIn(ids).size() < ids.size()) {
            throw ApiException.busy("A category was deleted just now.");
        }
    }

    private static @Nullable Object[] toParameters(ProductUpsert upsert, long version) {
        Product product = new Product(upsert.details());
        if (upsert.discontinued()) {
            product.discontinue();
        }
        @Nullable Object[] columns = product.toColumnValues();
        @Nullable Object[] parameters = Arrays.copyOf(columns, columns.length + 1);
        parameters[columns.length] = version;
        return parameters;
    }

    private Map<String, VersionedProduct> selectBySkus(List<Sku> skus, String lockClause) {
        Map<String, VersionedProduct> productsBySku = new HashMap<>();
        JdbcSupport.selectIn(
                db,
                SELECT + "where sku_key in (%s)" + lockClause,
                // Sorted, because MariaDB reads and locks a long list in the order given.
                skus.stream()
                        .map(Sku::toKey)
                        .sorted()
                        .map(key -> key.getBytes(UTF_8))
                        .toList(),
                row -> {
                    VersionedProduct product = mapProduct(row);
                    productsBySku.put(new Sku(product.details().sku()).toKey(), product);
                });
        return productsBySku;
    }

    private static VersionedProduct mapProduct(ResultSet row) throws SQLException {
        return new VersionedProduct(
                row.getLong(1),
                row.getLong(2),
                row.getBoolean(3),
                new ProductDetails(
                        row.getString(4),
                        row.getString(5),
                        row.getLong(6),
                        row.getString(7),
                        row.getString(8),
                        row.getObject(9, Long.class),
                        row.getObject(10, Long.class),
                        JdbcSupport.getOptionalInstant(row, "sale_starts_at"),
                        row.getObject(12, Long.class),
                        row.getString(13),
                        JdbcSupport.getOptionalUtf8(row, "barcode"),
                        row.getString(15),
                        Product.parseOptions(row.getString(16)),
                        row.getBoolean(17),
                        row.getBoolean(18),
                        row.getBoolean(19),
                        BundleComponent.parseJson(row.getString(20)),
                        row.getLong(21)));
    }
}
