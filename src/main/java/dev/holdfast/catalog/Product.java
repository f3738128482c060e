package dev.holdfast.catalog;

import dev.holdfast.catalog.search.SearchTextNormalizer;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.jdbc.BinaryStringConverter;
import dev.holdfast.platform.jdbc.JdbcSupport;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A product. Its stock is a separate aggregate, so an edit never contends with a sale. */
@Entity
@Table(name = "products")
class Product {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    private long id;

    private String sku;

    @Convert(converter = BinaryStringConverter.class)
    private String skuKey;

    private String name;
    private long price;
    private @Nullable String description;
    private @Nullable String imageUrl;
    private @Nullable Long categoryId;
    private @Nullable Long lowStockAt;
    private @Nullable Instant saleStartsAt;
    private @Nullable Long limitPerCustomer;
    private @Nullable String limitGroup;

    @Convert(converter = BinaryStringConverter.class)
    private @Nullable String limitGroupKey;

    @Convert(converter = BinaryStringConverter.class)
    private @Nullable String barcode;

    private @Nullable String groupCode;
    private @Nullable String options;
    private @Nullable UUID optionsKey;
    private boolean draft;
    private boolean trackInventory;
    private boolean requiresShipping;
    private @Nullable String components;
    private long backorderLimit;

    /** Set by {@link BundleRepository}, and no part of the product's version. */
    @jakarta.persistence.Column(insertable = false, updatable = false)
    private boolean isComponent;

    private boolean discontinued;

    private String searchText;

    @Version
    private long version;

    protected Product() {}

    Product(ProductDetails details) {
        updateDetails(details);
    }

    final void updateDetails(ProductDetails details) {
        sku = details.sku();
        skuKey = new Sku(sku).toKey();
        name = details.name();
        price = details.price();
        description = details.description();
        imageUrl = details.imageUrl();
        categoryId = details.categoryId();
        lowStockAt = details.lowStockAt();
        saleStartsAt = details.saleStartsAt();
        limitPerCustomer = details.limitPerCustomer();
        limitGroup = details.limitGroup();
        limitGroupKey = limitGroup == null ? null : TextNormalizer.foldCase(limitGroup);
        barcode = details.barcode();
        groupCode = details.groupCode();
        options = details.options().isEmpty() ? null : JsonMapper.shared().writeValueAsString(details.options());
        optionsKey = details.createVariantKey();
        draft = details.draft();
        trackInventory = details.trackInventory();
        requiresShipping = details.requiresShipping();
        components = BundleComponent.formatJson(details.components());
        backorderLimit = details.backorderLimit();
        searchText = SearchTextNormalizer.createSearchText(sku, name, barcode);
    }

    void discontinue() {
        discontinued = true;
    }

    void relist() {
        discontinued = false;
    }

    /** The values of {@link ProductJdbcRepository#COLUMNS}. */
    @Nullable
    Object[] toColumnValues() {
        return JdbcSupport.toParameters(
                sku,
                JdbcSupport.toUtf8Bytes(skuKey),
                name,
                price,
                description,
                imageUrl,
                categoryId,
                lowStockAt,
                saleStartsAt,
                limitPerCustomer,
                limitGroup,
                JdbcSupport.toUtf8Bytes(limitGroupKey),
                discontinued,
                searchText,
                JdbcSupport.toUtf8Bytes(barcode),
                groupCode,
                options,
                optionsKey,
                draft,
                trackInventory,
                requiresShipping,
                components,
                backorderLimit);
    }

    VersionedProduct toVersionedProduct() {
        return new VersionedProduct(
                id,
                version,
                discontinued,
                new ProductDetails(
                        sku,
                        name,
                        price,
                        description,
                        imageUrl,
                        categoryId,
                        lowStockAt,
                        saleStartsAt,
                        limitPerCustomer,
                        limitGroup,
                        barcode,
                        groupCode,
                        parseOptions(options),
                        draft,
                        trackInventory,
                        requiresShipping,
                        BundleComponent.parseJson(components),
                        backorderLimit));
    }

    static Map<String, String> parseOptions(@Nullable String json) {
        return json == null
                ? Map.of()
                : JsonMapper.shared().readerForMapOf(String.class).readValue(json);
    }

    boolean isComponent() {
        return isComponent;
    }
}
