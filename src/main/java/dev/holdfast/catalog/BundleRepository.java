package dev.holdfast.catalog;

import dev.holdfast.platform.jdbc.JdbcSupport;
import java.util.Collection;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Which products each bundle takes. */
@Component
public class BundleRepository {
    private final JdbcTemplate db;

    BundleRepository(JdbcTemplate db) {
        this.db = db;
    }

    /** In ascending order. */
    public List<Long> findBundleIds(Collection<Long> componentIds) {
        return db.query(
                "select distinct bundle_id from bundle_components where component_id in ("
                        + JdbcSupport.joinIds(componentIds) + ") order by bundle_id",
                (row, _) -> row.getLong(1));
    }

    /** Also locks the rows, so that none becomes a bundle or untracked before this transaction ends. */
    void markAsComponents(Collection<Long> productIds) {
        db.update("update products set is_component = true where id in (" + JdbcSupport.joinIds(productIds) + ")");
    }

    void replaceComponents(long bundleId, List<BundleComponent> components) {
        db.update("delete from bundle_components where bundle_id = ?", bundleId);
        JdbcSupport.executeBatch(
                db,
                "insert into bundle_components values (?, ?, ?)",
                components.stream()
                        .map(component ->
                                JdbcSupport.toParameters(bundleId, component.productId(), component.quantity()))
                        .toList());
    }
}
