package dev.holdfast.order.batch;

import static java.util.stream.Collectors.toSet;

import dev.holdfast.audit.AuditLog;
import dev.holdfast.event.OutboxRepository;
import dev.holdfast.order.CartPort;
import dev.holdfast.order.OrderRepository;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.command.OrderCommand;
import dev.holdfast.order.command.OrderUnitOfWork;
import dev.holdfast.order.limit.CustomerPurchases;
import dev.holdfast.order.limit.CustomerRepository;
import dev.holdfast.order.payment.PaymentRepository;
import dev.holdfast.order.queue.OrderRequestRepository;
import dev.holdfast.platform.idempotency.IdempotencyRecordRepository;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Loads and saves everything but stock that a batch of commands touches. */
@Component
class OrderBatchRepository {
    private final OrderRepository orders;
    private final CustomerRepository customers;
    private final PaymentRepository payments;
    private final CartPort carts;
    private final IdempotencyRecordRepository idempotencyRecords;
    private final OutboxRepository outbox;
    private final AuditLog audit;
    private final OrderRequestRepository requests;

    OrderBatchRepository(
            OrderRepository orders,
            CustomerRepository customers,
            PaymentRepository payments,
            CartPort carts,
            IdempotencyRecordRepository idempotencyRecords,
            OutboxRepository outbox,
            AuditLog audit,
            OrderRequestRepository requests) {
        this.requests = requests;
        this.audit = audit;
        this.orders = orders;
        this.customers = customers;
        this.payments = payments;
        this.carts = carts;
        this.idempotencyRecords = idempotencyRecords;
        this.outbox = outbox;
    }

    /**
     * Reads keys after stock, customers and carts. A duplicate that took the last unit has then either committed before
     * both reads and is replayed, or after the first and causes a conflict. It is never told that the unit is gone.
     */
    OrderUnitOfWork load(CommandBatch batch, ProductPort.InventorySession inventory) {
        SortedMap<String, CustomerPurchases> purchases = loadPurchases(batch, inventory);
        Set<String> cartOwnerIds = new HashSet<>();
        Set<UUID> keyHashes = new HashSet<>();
        for (OrderCommand.Place command : batch.filterCommands(OrderCommand.Place.class)) {
            keyHashes.add(command.key().keyHash());
            if (command.cartVersion() != null) {
                cartOwnerIds.add(command.customerId());
            }
        }
        Map<String, Long> cartVersions = carts.findVersions(cartOwnerIds);
        Set<UUID> orderIds = orders.findIdsByKeyHash(keyHashes);
        orderIds.addAll(batch.getOrderIds());
        Set<String> paymentReferences = batch.filterCommands(OrderCommand.Pay.class).stream()
                .map(pay -> pay.payment().reference())
                .collect(toSet());
        return new OrderUnitOfWork(
                orders.findByIds(orderIds),
                purchases,
                cartVersions,
                payments.findOrderIdsByReference(paymentReferences),
                requests.findRejections(keyHashes),
                key -> idempotencyRecords.findResponse(key, UUID.class).isPresent());
    }

    /** Every transaction writes in this order, so that their locks cannot form a cycle. */
    void save(OrderUnitOfWork unitOfWork) {
        customers.saveAll(unitOfWork.getPurchases());
        carts.clearCarts(unitOfWork.getCheckedOutCarts());
        orders.saveAll(unitOfWork.getStoredOrders(), unitOfWork.getNewOrders());
        unitOfWork
                .getAppliedKeyedUpdates()
                .forEach(command -> idempotencyRecords.saveResponse(command.key(), command.orderId()));
        requests.insertOutcomes(unitOfWork.getNewOrders(), unitOfWork.getNewRejections());
        audit.recordChanges(unitOfWork.getAuditedChanges());
        outbox.publishEvents(unitOfWork.getEvents());
    }

    private SortedMap<String, CustomerPurchases> loadPurchases(
            CommandBatch batch, ProductPort.InventorySession inventory) {
        Set<String> shopperIds = new HashSet<>();
        Set<String> limitedIds = new HashSet<>();
        Set<Long> limitedProductIds = new HashSet<>();
        for (QueuedCommand queued : batch.commands()) {
            if (queued.getCommand() instanceof OrderCommand.Place command) {
                if (command.shopperLimits() != null) {
                    shopperIds.add(command.customerId());
                }
                for (long productId : queued.getProductIds()) {
                    ProductPort.ProductSnapshot product = inventory.findProduct(productId);
                    for (ProductPort.PurchaseLimit limit :
                            product == null ? List.<ProductPort.PurchaseLimit>of() : product.limits()) {
                        limitedIds.add(command.customerId());
                        limitedProductIds.addAll(limit.productIds());
                    }
                }
            }
        }
        return customers.findPurchases(limitedIds, limitedProductIds, shopperIds, inventory.isLocked());
    }
}
