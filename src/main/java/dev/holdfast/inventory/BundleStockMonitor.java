package dev.holdfast.inventory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.holdfast.catalog.BundleRepository;
import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.catalog.ProductSaleData;
import dev.holdfast.event.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Derives the stock events of bundles. Call it in the transaction that changed their components, after it has written them. */
@Component
class BundleStockMonitor {
    private final BundleRepository bundles;
    private final BundleStockRepository bundleStock;
    private final ProductLookupRepository products;

    BundleStockMonitor(BundleRepository bundles, BundleStockRepository bundleStock, ProductLookupRepository products) {
        this.bundles = bundles;
        this.bundleStock = bundleStock;
        this.products = products;
    }

    List<Event> checkBundlesOf(List<Long> componentIds) {
        return componentIds.isEmpty() ? List.of() : checkBundles(bundles.findBundleIds(componentIds));
    }

    List<Event> checkBundles(List<Long> sortedBundleIds) {
        if (sortedBundleIds.isEmpty()) {
            return List.of();
        }
        Map<Long, ProductSaleData> bundlesById = products.findByIds(sortedBundleIds);
        List<Event> events = new ArrayList<>();
        for (BundleStockRepository.StockTransition transition : bundleStock.refreshStock(sortedBundleIds)) {
            events.addAll(StockEventFactory.createThresholdEvents(
                    requireNonNull(bundlesById.get(transition.productId())),
                    requireNonNullElse(transition.before(), transition.after()),
                    transition.after()));
        }
        return List.copyOf(events);
    }
}
