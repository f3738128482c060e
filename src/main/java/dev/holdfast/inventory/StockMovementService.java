package dev.holdfast.inventory;

import dev.holdfast.audit.AuditAction;
import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.catalog.ProductSaleData;
import dev.holdfast.inventory.history.CountBaseline;
import dev.holdfast.inventory.history.StockHistoryService;
import dev.holdfast.inventory.incoming.IncomingStock;
import dev.holdfast.inventory.incoming.IncomingStockRepository;
import dev.holdfast.inventory.incoming.IncomingStockService;
import dev.holdfast.ledger.LedgerEntryType;
import dev.holdfast.ledger.MovementSource;
import dev.holdfast.ledger.StockKey;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Service;

/** The back-office movements of stock. */
@Service
public class StockMovementService {
    private interface Movement {
        /** Returns the step that writes its other rows. */
        Runnable apply(InventoryUnitOfWork stock, long productId, MovementSource source);
    }

    private final StockChangeExecutor executor;
    private final ProductLookupRepository products;
    private final DriftRepair driftRepair;
    private final IncomingStockService incomingService;
    private final IncomingStockRepository incoming;
    private final StockHistoryService history;

    StockMovementService(
            StockChangeExecutor executor,
            ProductLookupRepository products,
            DriftRepair driftRepair,
            IncomingStockService incomingService,
            IncomingStockRepository incoming,
            StockHistoryService history) {
        this.executor = executor;
        this.products = products;
        this.driftRepair = driftRepair;
        this.incomingService = incomingService;
        this.incoming = incoming;
        this.history = history;
    }

    public StockView receiveStock(StockMovementRequest.Receipt receipt, String key, String actor) {
        return applyMovement(
                AuditAction.STOCK_RECEIVED,
                receipt,
                IdempotencyKey.ofAdmin(key, "receipt", receipt),
                actor,
                (stock, productId, source) -> {
                    IncomingStock delivery =
                            receipt.incomingId() == null ? null : incomingService.applyReceipt(receipt, productId);
                    long onHand = stock.getRows(productId).stream()
                            .mapToLong(row -> row.getLevel().getOnHand())
                            .sum();
                    stock.moveStock(
                            productId,
                            delivery == null
                                    ? stock.resolveLocation(receipt.location()).code()
                                    : delivery.location(),
                            delivery == null || delivery.fromLocation() == null
                                    ? LedgerEntryType.RECEIPT
                                    : LedgerEntryType.TRANSFER,
                            receipt.quantity(),
                            source);
                    return () -> {
                        if (delivery != null) {
                            incomingService.saveChange(delivery);
                        }
                        if (receipt.unitCost() != null) {
                            history.recordUnitCost(
                                    productId,
                                    onHand + incoming.sumInTransit(productId),
                                    receipt.quantity(),
                                    receipt.unitCost());
                        }
                    };
                });
    }

    public StockView adjustStock(StockMovementRequest.Adjustment adjustment, String key, String actor) {
        return applyMovement(
                AuditAction.STOCK_ADJUSTED,
                adjustment,
                IdempotencyKey.ofAdmin(key, "adjustment", adjustment),
                actor,
                (stock, productId, source) -> {
                    stock.moveStock(
                            productId,
                            stock.resolveLocation(adjustment.location()).code(),
                            LedgerEntryType.ADJUSTMENT,
                            adjustment.quantity(),
                            source);
                    return () -> {};
                });
    }

    public StockView countStock(StockMovementRequest.Count count, String key, String actor) {
        products.findByIdOrSku(count.productId(), count.sku())
                .ifPresent(product -> driftRepair.repairProducts(Set.of(product.productId())));
        return applyMovement(
                AuditAction.STOCK_COUNTED,
                count,
                IdempotencyKey.ofAdmin(key, "count", count),
                actor,
                (stock, productId, source) -> {
                    String location = stock.resolveLocation(count.location()).code();
                    CountBaseline baseline = history.loadCountBaseline(Set.of(productId), count.countedAt());
                    long onHand = baseline.calculateOnHand(
                            new StockKey(productId, location),
                            stock.getLevel(productId, location).getOnHand(),
                            count.onHand(),
                            count.expectedOnHand());
                    stock.countStock(productId, location, onHand, baseline.countedAt(), source);
                    return () -> {};
                });
    }

    public StockView transferStock(StockMovementRequest.Transfer transfer, String key, String actor) {
        return applyMovement(
                AuditAction.STOCK_TRANSFERRED,
                transfer,
                IdempotencyKey.ofAdmin(key, "transfer", transfer),
                actor,
                (stock, productId, source) -> {
                    String target = stock.resolveLocation(transfer.to()).code();
                    stock.moveStock(
                            productId,
                            stock.resolveLocation(transfer.from()).code(),
                            LedgerEntryType.TRANSFER,
                            -transfer.quantity(),
                            source);
                    stock.moveStock(productId, target, LedgerEntryType.TRANSFER, transfer.quantity(), source);
                    return () -> {};
                });
    }

    /** {@code location} is a stored code. */
    public StockView setSafetyStock(long productId, String location, long safetyStock) {
        RequestValidation.requireRange("safetyStock", safetyStock, 0, RequestLimits.MAX_UNITS_PER_LEVEL);
        return executor.execute(AuditAction.SAFETY_STOCK_SET, productId, (stock, product) -> {
            StockChangeExecutor.requireOwnStock(product);
            stock.setSafetyStock(productId, location, safetyStock);
            return () -> createView(stock, product);
        });
    }

    private StockView applyMovement(
            AuditAction action, StockMovementRequest request, IdempotencyKey key, String actor, Movement movement) {
        return executor.executeOnce(
                action, request.productId(), request.sku(), key, StockView.class, (stock, product) -> {
                    Runnable saveOtherRows =
                            movement.apply(stock, product.productId(), new MovementSource(actor, null, request.note()));
                    return () -> {
                        saveOtherRows.run();
                        return createView(stock, product);
                    };
                });
    }

    private StockView createView(InventoryUnitOfWork stock, ProductSaleData product) {
        return StockView.of(
                product, stock.getRows(product.productId()), incoming.sumOpenQuantities(List.of(product.productId())));
    }
}
