package dev.holdfast.inventory;

import static java.util.Objects.requireNonNull;

import dev.holdfast.catalog.ProductSaleData;
import dev.holdfast.event.Event;
import dev.holdfast.event.EventType;
import dev.holdfast.ledger.LedgerEntryType;
import dev.holdfast.ledger.Posting;
import dev.holdfast.platform.openapi.EventData;
import java.util.ArrayList;
import java.util.List;

/** Derives the events of a transaction's stock changes. */
final class StockEventFactory {
    /** The product's sellable quantity has crossed a threshold. */
    @EventData({"stock.low", "stock.sold_out", "stock.back"})
    record StockThresholdPayload(long productId, String sku, long stock) {}

    /** A back-office movement. */
    @EventData("stock.changed")
    record StockChangedPayload(
            long productId, String sku, String location, LedgerEntryType type, long quantity, long stock) {}

    private StockEventFactory() {}

    static List<Event> createEvents(
            InventoryUnitOfWork stock, List<ProductSaleData> changedProducts, List<Posting> postings) {
        List<Event> events = new ArrayList<>();
        for (Posting posting : postings) {
            if (posting.source().orderId() == null && posting.quantity() != 0) {
                long id = posting.productId();
                var payload = new StockChangedPayload(
                        id,
                        requireNonNull(stock.findProduct(id)).sku(),
                        posting.location(),
                        posting.type(),
                        posting.quantity(),
                        sumSellable(stock, id, false));
                events.add(new Event(EventType.STOCK_CHANGED, String.valueOf(id), payload));
            }
        }
        for (ProductSaleData product : changedProducts) {
            long id = product.productId();
            if (product.hasOwnStock() && !stock.isNewProduct(id) && stock.mayCrossThreshold(id)) {
                events.addAll(
                        createThresholdEvents(product, sumSellable(stock, id, true), sumSellable(stock, id, false)));
            }
        }
        return events;
    }

    /** {@code stock.back} waits until the product is listed; see {@link ProductEditListener}. */
    static List<Event> createThresholdEvents(ProductSaleData product, long before, long after) {

        List<Event> events = new ArrayList<>(0);
        Long threshold = product.lowStockAt();
        if (threshold != null && before > threshold && after <= threshold) {
            events.add(createThresholdEvent(EventType.STOCK_LOW, product.productId(), product.sku(), after));
        }
        if (before != after && (after == 0 || (before == 0 && product.isListed()))) {
            events.add(createThresholdEvent(
                    after == 0 ? EventType.STOCK_SOLD_OUT : EventType.STOCK_BACK,
                    product.productId(),
                    product.sku(),
                    after));
        }
        return events;
    }

    static Event createThresholdEvent(EventType type, long productId, String sku, long stock) {
        return new Event(type, String.valueOf(productId), new StockThresholdPayload(productId, sku, stock));
    }

    private static long sumSellable(InventoryUnitOfWork stock, long productId, boolean asLoaded) {
        return SellableQuantity.sumOverLocations(stock.getRows(productId), stock.getSellingLocations(), asLoaded);
    }
}
