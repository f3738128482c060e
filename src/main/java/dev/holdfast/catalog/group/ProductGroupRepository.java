package dev.holdfast.catalog.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.catalog.search.SearchTextNormalizer;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.jdbc.JdbcSupport;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronizationManager;

@Component
public class ProductGroupRepository {
    private final JdbcTemplate db;

    ProductGroupRepository(JdbcTemplate db) {
        this.db = db;
    }

    /** In a transaction it locks the rows, which serializes the changes of a group's variants. */
    public List<ProductGroup> findByCodes(Collection<String> codes) {
        List<ProductGroup> found = new ArrayList<>();
        JdbcSupport.selectIn(
                db,
                "select code, name from product_groups where code_key in (%s) order by code_key"
                        + (TransactionSynchronizationManager.isActualTransactionActive() ? " for update" : ""),
                codes.stream().map(ProductGroupRepository::toKey).toList(),
                row -> found.add(new ProductGroup(row.getString(1), row.getString(2))));
        return found;
    }

    /** By group code, without the groups that have no variant. */
    public Map<String, Long> countVariants(List<ProductGroup> groups) {
        Map<String, Long> variantCounts = new HashMap<>();
        JdbcSupport.selectIn(
                db,
                "select group_code, count(*) from products where group_code in (%s) group by group_code",
                groups.stream().map(ProductGroup::code).toList(),
                row -> variantCounts.put(row.getString(1), row.getLong(2)));
        return variantCounts;
    }

    void insertAll(List<ProductGroup> groups) {
        JdbcSupport.executeBatch(
                db,
                "insert into product_groups (code, code_key, name, search_text) values (?, ?, ?, ?)",
                groups.stream()
                        .map(group -> JdbcSupport.toParameters(
                                group.code(),
                                toKey(group.code()),
                                group.name(),
                                SearchTextNormalizer.createSearchText(group.code(), group.name(), null)))
                        .toList());
    }

    void update(ProductGroup group) {
        db.update(
                "update product_groups set name = ?, search_text = ? where code = ?",
                group.name(),
                SearchTextNormalizer.createSearchText(group.code(), group.name(), null),
                group.code());
    }

    void delete(ProductGroup group) {
        db.update("delete from product_groups where code = ?", group.code());
    }

    private static byte[] toKey(String code) {
        return TextNormalizer.foldCase(code).getBytes(UTF_8);
    }
}
