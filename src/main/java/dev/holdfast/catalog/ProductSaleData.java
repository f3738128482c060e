package dev.holdfast.catalog;

import dev.holdfast.platform.jdbc.JdbcSupport;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a sale or a stock movement needs to know of a product.
 *
 * @param componentsJson null unless it is a bundle
 * @param isComponent whether it is, or once was, in a bundle
 */
public record ProductSaleData(
        long productId,
        String sku,
        String name,
        long price,
        boolean discontinued,
        boolean draft,
        @Nullable Long lowStockAt,
        @Nullable Instant saleStartsAt,
        @Nullable Long limitPerCustomer,
        @Nullable String limitGroup,
        boolean trackInventory,
        boolean requiresShipping,
        long backorderLimit,
        @Nullable String componentsJson,
        boolean isComponent) {
    /** An HQL projection of the product {@code p}, for a query that loads its stock in the same round trip. */
    public static final String HQL_PROJECTION = "new " + ProductSaleData.class.getName() + """
            (p.id, p.sku, p.name, p.price, p.discontinued, p.draft, p.lowStockAt, p.saleStartsAt, p.limitPerCustomer, p.limitGroup,
            p.trackInventory, p.requiresShipping, p.backorderLimit, p.components, p.isComponent)""";

    /** The same in SQL, for {@link #mapRow}. */
    public static final String COLUMNS = """
            p.id, p.sku, p.name, p.price, p.discontinued, p.draft, p.low_stock_at, p.sale_starts_at, p.limit_per_customer, p.limit_group,
            p.track_inventory, p.requires_shipping, p.backorder_limit, p.components, p.is_component""";

    public static ProductSaleData mapRow(ResultSet row) throws SQLException {
        return new ProductSaleData(
                row.getLong(1),
                row.getString(2),
                row.getString(3),
                row.getLong(4),
                row.getBoolean(5),
                row.getBoolean(6),
                row.getObject(7, Long.class),
                JdbcSupport.getOptionalInstant(row, "sale_starts_at"),
                row.getObject(9, Long.class),
                row.getString(10),
                row.getBoolean(11),
                row.getBoolean(12),
                row.getLong(13),
                row.getString(14),
                row.getBoolean(15));
    }

    /** For a product that this transaction has created, and that is therefore in no bundle. */
    public static ProductSaleData ofNewProduct(VersionedProduct product) {
        ProductDetails details = product.details();
        return new ProductSaleData(
                product.id(),
                details.sku(),
                details.name(),
                details.price(),
                product.discontinued(),
                details.draft(),
                details.lowStockAt(),
                details.saleStartsAt(),
                details.limitPerCustomer(),
                details.limitGroup(),
                details.trackInventory(),
                details.requiresShipping(),
                details.backorderLimit(),
                BundleComponent.formatJson(details.components()),
                false);
    }

    public boolean isListed() {
        return !discontinued && !draft;
    }

    public boolean hasOwnStock() {
        return trackInventory && componentsJson == null;
    }

    public List<BundleComponent> parseComponents() {
        return BundleComponent.parseJson(componentsJson);
    }
}
