package dev.holdfast.inventory;

import static java.util.stream.Collectors.toSet;

import dev.holdfast.catalog.ProductSaleData;
import dev.holdfast.catalog.VersionedProduct;
import dev.holdfast.event.Event;
import dev.holdfast.event.OutboxRepository;
import dev.holdfast.inventory.history.StockHistoryRepository;
import dev.holdfast.inventory.strategy.ConcurrencyStrategy;
import dev.holdfast.ledger.LedgerEntryType;
import dev.holdfast.ledger.LedgerRepository;
import dev.holdfast.ledger.MovementSource;
import dev.holdfast.ledger.Posting;
import dev.holdfast.ledger.StockKey;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** The transaction in which stock changes. Call it through {@link InventoryLockFacade}. */
@Service
public class InventoryService {
    public static final String FIRST_STOCK_NOTE = "First stock";

    public record InitialStock(VersionedProduct product, long quantity) {}

    private final InventoryRepository inventory;
    private final LedgerRepository ledger;
    private final StockHistoryRepository history;
    private final BundleStockMonitor bundles;
    private final OutboxRepository outbox;

    InventoryService(
            InventoryRepository inventory,
            LedgerRepository ledger,
            StockHistoryRepository history,
            BundleStockMonitor bundles,
            OutboxRepository outbox) {
        this.history = history;
        this.bundles = bundles;
        this.inventory = inventory;
        this.ledger = ledger;
        this.outbox = outbox;
    }

    /** Stock is written before anything else, so that every transaction takes its locks in the same order. */
    @Transactional
    <T> T execute(InventoryTransaction<T> transaction, ConcurrencyStrategy strategy) {
        InventoryUnitOfWork stock = strategy.loadStock(transaction.access());
        T result = transaction.apply().apply(stock);
        strategy.saveStock(stock, transaction.access());
        recordMovements(stock);
        transaction.save().accept(result);
        return result;
    }

    /** Needs no lock, because it joins the transaction that creates the products, which no other can see yet. */
    @Transactional(propagation = Propagation.MANDATORY)
    public void receiveInitialStock(List<InitialStock> receipts, String location, MovementSource source) {
        InventoryUnitOfWork stock = inventory.createEmptyUnitOfWork(receipts.stream()
                .map(receipt -> ProductSaleData.ofNewProduct(receipt.product()))
                .toList());
        receipts.forEach(receipt ->
                stock.moveStock(receipt.product().id(), location, LedgerEntryType.RECEIPT, receipt.quantity(), source));
        inventory.saveAll(stock.getChangedRows());
        recordMovements(stock);
    }

    /** The products with a stock row that another transaction has locked. Never waits. */
    @Transactional
    public Set<Long> findLockedProductIds(Set<Long> productIds) {
        return inventory.findLockedKeys(productIds).stream()
                .map(StockKey::productId)
                .collect(toSet());
    }

    private void recordMovements(InventoryUnitOfWork stock) {
        List<Posting> postings = stock.getPostings();
        history.appendChanges(stock.getOnHandChanges());
        ledger.appendPostings(postings);
        List<ProductSaleData> products = stock.getChangedProductIds().stream()
                .map(stock::findProduct)
                .filter(Objects::nonNull)
                .toList();
        List<Event> events = StockEventFactory.createEvents(stock, products, postings);
        events.addAll(bundles.checkBundlesOf(products.stream()
                .filter(ProductSaleData::isComponent)
                .map(ProductSaleData::productId)
                .toList()));
        outbox.publishEvents(events);
    }
}
