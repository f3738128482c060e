package dev.holdfast.order.queue;

import dev.holdfast.order.Order;
import dev.holdfast.order.OrderRepository;
import dev.holdfast.order.OrderView;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** Reads and completes the outcomes of queued requests. */
@Service
class OrderRequestService {
    private final OrderRepository orders;
    private final OrderRequestRepository requests;
    private final TransactionTemplate transaction;
    private final JsonMapper json;
    private final boolean isEnabled;

    OrderRequestService(
            OrderRepository orders,
            OrderRequestRepository requests,
            TransactionTemplate transaction,
            JsonMapper json,
            OrderQueueProperties queue) {
        this.orders = orders;
        this.requests = requests;
        this.transaction = transaction;
        this.json = json;
        this.isEnabled = queue.isEnabled();
    }

    /** A request that is still in Kafka has no row, so any valid id without an outcome is queued. */
    OrderRequestView getRequest(String id, Caller caller) {
        ApiException notFound = ApiException.notFound("order request", id);
        UUID keyHash = OrderRequestId.parseKeyHash(id).filter(_ -> isEnabled).orElseThrow(() -> notFound);
        Order order = orders.findIdsByKeyHash(Set.of(keyHash)).stream()
                .findAny()
                .flatMap(orders::findById)
                .orElse(null);
        if (order != null) {
            if (!caller.canActFor(order.getHeader().customerId())) {
                throw notFound;
            }
            return new OrderRequestView(id, OrderRequestView.Status.PLACED, OrderView.of(order), null);
        }
        OrderRequestRepository.StoredRejection rejection =
                requests.findRejections(Set.of(keyHash)).get(keyHash);
        if (rejection == null) {
            return new OrderRequestView(id, OrderRequestView.Status.QUEUED, null, null);
        } else if (caller.customerId() != null
                && !OrderRequestRepository.hashCustomerId(caller.customerId()).equals(rejection.customerHash())) {
            throw notFound;
        }
        return new OrderRequestView(
                id,
                OrderRequestView.Status.REJECTED,
                null,
                json.convertValue(rejection.reason().toProblemDetail(), new TypeReference<>() {}));
    }

    /** For a request that no batch can decide. It does nothing if the key has an outcome. */
    void rejectUndecidable(IdempotencyKey key, String customerId) {
        ApiException reason = ErrorCode.INTERNAL_ERROR.createException(
                "The request could not be processed. Order again with a new key.");
        try {
            if (orders.findIdsByKeyHash(Set.of(key.keyHash())).isEmpty()) {
                transaction.executeWithoutResult(_ -> requests.insertOutcomes(
                        List.of(), List.of(new RejectedRequest(key, customerId, null, reason))));
            }
        } catch (DuplicateKeyException _) {
            // The first outcome stands.
        }
    }
}
