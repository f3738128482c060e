package dev.holdfast.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.stereotype.Component;

/**
 * Caches product details. The caller passes the version that it read from the database, so an edit is visible
 * immediately on every instance without invalidation.
 */
@Component
public class ProductCache {
    private static final long MAX_CACHED_CHARS = 16_000_000;

    private final Cache<Long, VersionedProduct> cache = Caffeine.newBuilder()
            .maximumWeight(MAX_CACHED_CHARS)
            .weigher((Long id, VersionedProduct product) ->
                    500 + Objects.toString(product.details().description(), "").length())
            .executor(Runnable::run)
            .build();
    private final ProductJdbcRepository products;

    ProductCache(ProductJdbcRepository products) {
        this.products = products;
    }

    /** The products with these ids, each at the given version or a later one. */
    public Map<Long, VersionedProduct> getWithMinVersions(Map<Long, Long> versions) {
        Map<Long, VersionedProduct> found = new HashMap<>();
        List<Long> missingIds = new ArrayList<>();
        versions.forEach((id, version) -> {
            VersionedProduct cached = cache.getIfPresent(id);
            if (cached != null && cached.version() >= version) {
                found.put(id, cached);
            } else {
                missingIds.add(id);
            }
        });
        if (!missingIds.isEmpty()) {
            for (VersionedProduct product : products.findByIds(missingIds)) {
                cache.put(product.id(), product);
                found.put(product.id(), product);
            }
        }
        return found;
    }
}
