package dev.holdfast.order.command;

import dev.holdfast.audit.AuditedChange;
import dev.holdfast.event.Event;
import dev.holdfast.order.Order;
import dev.holdfast.order.limit.CustomerPurchases;
import dev.holdfast.order.queue.OrderRequestRepository;
import dev.holdfast.order.queue.RejectedRequest;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The orders, customers, carts and idempotency keys that one transaction has loaded, and what it has added. */
public final class OrderUnitOfWork {
    private final Map<UUID, Order> storedOrders;
    private final Map<UUID, Order> ordersByKeyHash = new HashMap<>();
    private final SortedMap<String, CustomerPurchases> purchasesByCustomer;
    private final Map<String, Long> cartVersions;
    private final Map<String, UUID> orderIdsByPaymentReference;
    private final Map<UUID, OrderRequestRepository.StoredRejection> rejectionsByKeyHash;
    private final Predicate<IdempotencyKey> isKeyStored;

    private final List<Order> newOrders = new ArrayList<>();
    private final SortedMap<String, Long> checkedOutCarts = new TreeMap<>();
    private final Map<UUID, OrderCommand.KeyedUpdate> appliedByKeyHash = new HashMap<>();
    private final List<RejectedRequest> newRejections = new ArrayList<>();
    private final List<AuditedChange> auditedChanges = new ArrayList<>();

    public OrderUnitOfWork(
            Map<UUID, Order> storedOrders,
            SortedMap<String, CustomerPurchases> purchasesByCustomer,
            Map<String, Long> cartVersions,
            Map<String, UUID> orderIdsByPaymentReference,
            Map<UUID, OrderRequestRepository.StoredRejection> rejectionsByKeyHash,
            Predicate<IdempotencyKey> isKeyStored) {
        this.rejectionsByKeyHash = rejectionsByKeyHash;
        this.orderIdsByPaymentReference = orderIdsByPaymentReference;
        this.storedOrders = storedOrders;
        this.purchasesByCustomer = purchasesByCustomer;
        this.cartVersions = cartVersions;
        this.isKeyStored = isKeyStored;
        storedOrders
                .values()
                .forEach(order -> ordersByKeyHash.put(order.getHeader().key().keyHash(), order));
    }

    Order getOrder(UUID id) {
        Order order = storedOrders.get(id);
        if (order == null) {
            throw ApiException.notFound("order", id);
        }
        return order;
    }

    /** Rejects a key that was used with another request. */
    @Nullable
    Order findByKey(IdempotencyKey key) {
        Order order = ordersByKeyHash.get(key.keyHash());
        if (order != null) {
            key.requireSameRequest(order.getHeader().key().requestHash());
        }
        return order;
    }

    /** Rejects a key that was used with another request. */
    boolean isKeyUsed(IdempotencyKey key) {
        OrderCommand.KeyedUpdate applied = appliedByKeyHash.get(key.keyHash());
        if (applied != null) {
            key.requireSameRequest(applied.key().requestHash());
        }
        return applied != null || isKeyStored.test(key);
    }

    /** Repeats the rejection of a queued request with this key. */
    void requireNotRejected(IdempotencyKey key) {
        OrderRequestRepository.StoredRejection rejection = rejectionsByKeyHash.get(key.keyHash());
        if (rejection != null) {
            key.requireSameRequest(rejection.requestHash());
            throw rejection.reason();
        }
    }

    void addRejection(OrderCommand.Place command, ApiException reason) {
        newRejections.add(new RejectedRequest(
                command.key(), command.customerId(), command.options().reference(), reason));
        rejectionsByKeyHash.put(
                command.key().keyHash(),
                new OrderRequestRepository.StoredRejection(
                        command.key().requestHash(),
                        OrderRequestRepository.hashCustomerId(command.customerId()),
                        reason));
    }

    void markKeyUsed(OrderCommand.KeyedUpdate command) {
        appliedByKeyHash.put(command.key().keyHash(), command);
    }

    boolean hasPaidAnotherOrder(String paymentReference, UUID orderId) {
        return !orderIdsByPaymentReference
                .getOrDefault(paymentReference, orderId)
                .equals(orderId);
    }

    void markReferenceUsed(String paymentReference, UUID orderId) {
        orderIdsByPaymentReference.put(paymentReference, orderId);
    }

    /** Null if no limit applies to this customer's commands in the batch. */
    @Nullable
    CustomerPurchases findPurchases(String customerId) {
        return purchasesByCustomer.get(customerId);
    }

    /** A checkout orders exactly the cart that it read, and only once. */
    void requireUnchangedCart(OrderCommand.Place command) {
        Long expectedVersion = command.cartVersion();
        if (expectedVersion == null) {
            return;
        }
        if (command.items().isEmpty() || checkedOutCarts.containsKey(command.customerId())) {
            throw ApiException.invalid("cart", "is empty");
        }
        if (!expectedVersion.equals(cartVersions.get(command.customerId()))) {
            throw ErrorCode.CART_CHANGED.createException(
                    "The cart changed during checkout. Read it, then check out again.");
        }
    }

    void addOrder(Order order, @Nullable Long cartVersion) {
        String customerId = order.getHeader().customerId();
        newOrders.add(order);
        ordersByKeyHash.put(order.getHeader().key().keyHash(), order);
        CustomerPurchases purchases = findPurchases(customerId);
        if (purchases != null) {
            purchases.addNewOrder(order.getLines());
        }
        if (cartVersion != null) {
            checkedOutCarts.put(customerId, cartVersion);
        }
    }

    public Collection<Order> getStoredOrders() {
        return storedOrders.values();
    }

    public List<Order> getNewOrders() {
        return newOrders;
    }

    public Collection<CustomerPurchases> getPurchases() {
        return purchasesByCustomer.values();
    }

    /** The version at which each cart was read, by customer id. */
    public SortedMap<String, Long> getCheckedOutCarts() {
        return checkedOutCarts;
    }

    public Collection<OrderCommand.KeyedUpdate> getAppliedKeyedUpdates() {
        return appliedByKeyHash.values();
    }

    public List<RejectedRequest> getNewRejections() {
        return newRejections;
    }

    public List<AuditedChange> getAuditedChanges() {
        return auditedChanges;
    }

    public List<Event> getEvents() {
        List<Event> events = new ArrayList<>();
        storedOrders.values().forEach(order -> events.addAll(order.getEvents()));
        newOrders.forEach(order -> events.addAll(order.getEvents()));
        return events;
    }
}
