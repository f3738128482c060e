package dev.holdfast.customer;

import static java.util.Objects.requireNonNull;

import dev.holdfast.audit.AuditAction;
import dev.holdfast.audit.AuditLog;
import dev.holdfast.audit.AuditedChange;
import dev.holdfast.event.Event;
import dev.holdfast.event.EventRedactionRepository;
import dev.holdfast.event.EventType;
import dev.holdfast.event.OutboxRepository;
import dev.holdfast.order.CartPort;
import dev.holdfast.order.CustomerErasureRepository;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.error.RequestValidation;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Removes what identifies a customer, and keeps amounts and stock. Repeating it completes one that was interrupted. */
@Service
public class CustomerErasureService {
    private final CustomerErasureRepository orders;
    private final CartPort carts;
    private final EventRedactionRepository storedEvents;
    private final OutboxRepository outbox;
    private final AuditLog audit;
    private final TransactionTemplate transaction;

    CustomerErasureService(
            CustomerErasureRepository orders,
            CartPort carts,
            EventRedactionRepository storedEvents,
            OutboxRepository outbox,
            AuditLog audit,
            TransactionTemplate transaction) {
        this.orders = orders;
        this.carts = carts;
        this.storedEvents = storedEvents;
        this.outbox = outbox;
        this.audit = audit;
        this.transaction = transaction;
    }

    public CustomerErasure eraseCustomer(String customerId) {
        RequestValidation.requireText("customerId", customerId, RequestLimits.MAX_CUSTOMER_ID_CHARS);
        requireNoOpenOrders(customerId);
        CustomerErasure erasure =
                requireNonNull(transaction.execute(_ -> eraseRows(customerId, "erased-" + UUID.randomUUID())));
        // Each event takes the id that its order has now, which is also right for an order placed since.
        storedEvents.redactEvents("customerId", customerId, data -> {
            if (data.has("orderId")) {
                data.put(
                        "customerId",
                        orders.getCustomerId(UUID.fromString(data.get("orderId").asString())));
            } else if (data.has("requestId")) {
                data.put("customerId", erasure.customerId());
            }
        });
        return erasure;
    }

    /** Locks customers, carts and orders in the same order as a batch does. */
    private CustomerErasure eraseRows(String customerId, String replacementId) {
        orders.deleteCustomerRow(customerId);
        carts.deleteCart(customerId);
        List<UUID> orderIds = orders.anonymizeOrders(customerId, replacementId);
        // An order may have been placed or reopened before its row was locked.
        requireNoOpenOrders(replacementId);
        var erasure = new CustomerErasure(replacementId, orderIds.size());
        if (!orderIds.isEmpty()) {
            audit.eraseValues(AuditAction.ORDER_UPDATED, orderIds);
            audit.recordChanges(orderIds.stream()
                    .map(id -> new AuditedChange(
                            AuditAction.CUSTOMER_ERASED, id, Map.of(), Map.of("customerId", replacementId)))
                    .toList());
            outbox.publishEvents(List.of(new Event(EventType.CUSTOMER_ERASED, replacementId, erasure)));
        }
        return erasure;
    }

    private void requireNoOpenOrders(String customerId) {
        long openCount = orders.countOpenOrders(customerId);
        if (openCount > 0) {
            throw ErrorCode.WRONG_ORDER_STATE.createException(
                    "The customer has unpaid or unshipped orders: " + openCount + ". Ship or cancel them first.");
        }
    }
}
