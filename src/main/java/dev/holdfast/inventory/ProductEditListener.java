package dev.holdfast.inventory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.holdfast.catalog.ProductsChangedEvent;
import dev.holdfast.catalog.VersionedProduct;
import dev.holdfast.event.Event;
import dev.holdfast.event.EventType;
import dev.holdfast.event.OutboxRepository;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Raises the stock events that an edit causes: by raising the threshold, by listing the product, or by changing a bundle. */
@Component
class ProductEditListener {
    private final StockQueryRepository stock;
    private final BundleStockMonitor bundles;
    private final OutboxRepository outbox;

    ProductEditListener(StockQueryRepository stock, BundleStockMonitor bundles, OutboxRepository outbox) {
        this.stock = stock;
        this.bundles = bundles;
        this.outbox = outbox;
    }

    @EventListener
    void publishStockEvents(ProductsChangedEvent event) {
        List<ProductsChangedEvent.Change> edits = event.changes().stream()
                .filter(change -> change.before() != null
                        && (change.before().isListed() != change.after().isListed()
                                || getThreshold(change.before()) < getThreshold(change.after())))
                .toList();
        List<Long> editedIds = edits.stream().map(edit -> edit.after().id()).toList();
        Map<Long, Long> quantities = editedIds.isEmpty() ? Map.of() : stock.findSellableQuantities(editedIds);
        List<Event> events = new ArrayList<>();
        for (ProductsChangedEvent.Change edit : edits) {
            VersionedProduct before = requireNonNull(edit.before());
            VersionedProduct after = edit.after();
            Long quantity = quantities.get(after.id());
            if (quantity != null && quantity > 0 && after.isListed() && !before.isListed()) {
                events.add(StockEventFactory.createThresholdEvent(
                        EventType.STOCK_BACK, after.id(), after.details().sku(), quantity));
            }
            if (quantity != null && quantity > getThreshold(before) && quantity <= getThreshold(after)) {
                events.add(StockEventFactory.createThresholdEvent(
                        EventType.STOCK_LOW, after.id(), after.details().sku(), quantity));
            }
        }
        events.addAll(bundles.checkBundlesOf(editedIds));
        events.addAll(bundles.checkBundles(event.changes().stream()
                .map(ProductsChangedEvent.Change::after)
                .filter(product -> !product.details().components().isEmpty())
                .map(VersionedProduct::id)
                .sorted()
                .toList()));
        outbox.publishEvents(events);
    }

    /** Without a {@code lowStockAt}, no quantity is low. */
    private static long getThreshold(VersionedProduct product) {
        return requireNonNullElse(product.details().lowStockAt(), -1L);
    }
}
