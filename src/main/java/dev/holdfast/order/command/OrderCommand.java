package dev.holdfast.order.command;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.order.payment.Refund;
import dev.holdfast.order.request.CancelOrderRequest;
import dev.holdfast.order.request.CreateRefundRequest;
import dev.holdfast.order.request.CreateShipmentRequest;
import dev.holdfast.order.request.ExchangeRequest;
import dev.holdfast.order.request.ItemQuantity;
import dev.holdfast.order.request.ItemReversalRequest;
import dev.holdfast.order.request.OrderOptions;
import dev.holdfast.order.request.PaymentNotification;
import dev.holdfast.order.request.PlaceOrderRequest;
import dev.holdfast.order.request.ProductReference;
import dev.holdfast.order.request.ReallocationRequest;
import dev.holdfast.order.request.UpdateOrderRequest;
import dev.holdfast.platform.HoldfastProperties;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A validated request to create or change an order. */
public sealed interface OrderCommand {
    /** Who issued it, as the ledger names them. */
    String actor();

    /** The products that it names, by id or SKU. */
    default List<? extends ProductReference> items() {
        return List.of();
    }

    /**
     * Creates an order, unless {@code key} has created one.
     *
     * @param shopperLimits set if the caller is a shopper, whose unpaid orders are capped
     * @param cartVersion set if {@code items} were read from the customer's cart
     * @param queuedAt set if it came through the queue, where a rejection is final
     */
    record Place(
            String customerId,
            List<PlaceOrderRequest.Item> items,
            OrderOptions options,
            IdempotencyKey key,
            String currency,
            Duration hold,
            HoldfastProperties.@Nullable ShopperLimits shopperLimits,
            @Nullable Long cartVersion,
            String actor,
            @Nullable Instant queuedAt)
            implements OrderCommand {
        public Place withQueuedAt(Instant time) {
            return new Place(customerId, items, options, key, currency, hold, shopperLimits, cartVersion, actor, time);
        }
    }

    /** Changes an existing order. */
    sealed interface Update extends OrderCommand {
        UUID orderId();
    }

    /** An update that a storefront may send, as well as staff. */
    sealed interface StorefrontUpdate extends Update {
        Caller caller();

        @Override
        default String actor() {
            return caller().actor();
        }
    }

    /** An update that is not idempotent by itself. */
    sealed interface KeyedUpdate extends Update {
        IdempotencyKey key();
    }

    record Pay(UUID orderId, PaymentNotification payment, Caller caller) implements StorefrontUpdate {}

    record Cancel(UUID orderId, CancelOrderRequest request, Caller caller) implements StorefrontUpdate {}

    record ChangeHold(UUID orderId, Duration hold, Caller caller) implements StorefrontUpdate {}

    record Expire(UUID orderId) implements Update {
        public static final String ACTOR = Caller.SYSTEM_ACTOR;

        @Override
        public String actor() {
            return ACTOR;
        }
    }

    record UpdateDetails(UUID orderId, UpdateOrderRequest request, String actor) implements Update {}

    record CreateRefund(UUID orderId, CreateRefundRequest request, IdempotencyKey key, String actor)
            implements KeyedUpdate {}

    record ChangeRefundStatus(
            UUID orderId,
            UUID refundId,
            Refund.Status target,
            @Nullable String payoutReference,
            @Nullable String note,
            String actor)
            implements Update {}

    /** Changes the units of an order. */
    sealed interface Fulfil extends Update {}

    /** Ships whatever is unshipped, which may be nothing. */
    record Ship(UUID orderId, @Nullable String location, String actor) implements Fulfil {}

    record CreateShipment(UUID orderId, CreateShipmentRequest request, IdempotencyKey key, String actor)
            implements Fulfil, KeyedUpdate {
        @Override
        public List<ItemQuantity> items() {
            return requireNonNullElse(request.items(), List.of());
        }
    }

    record RemoveItems(UUID orderId, ItemReversalRequest request, IdempotencyKey key, String actor)
            implements Fulfil, KeyedUpdate {
        @Override
        public List<ItemQuantity> items() {
            return request.items();
        }
    }

    record ReturnItems(UUID orderId, ItemReversalRequest request, IdempotencyKey key, String actor)
            implements Fulfil, KeyedUpdate {
        @Override
        public List<ItemQuantity> items() {
            return request.items();
        }
    }

    record Reallocate(UUID orderId, ReallocationRequest request, IdempotencyKey key, String actor)
            implements Fulfil, KeyedUpdate {
        @Override
        public List<ItemQuantity> items() {
            return request.items();
        }
    }

    record Exchange(UUID orderId, ExchangeRequest request, IdempotencyKey key, String actor)
            implements Fulfil, KeyedUpdate {
        @Override
        public List<ProductReference> items() {
            return request.items().stream()
                    .<ProductReference>flatMap(item -> Stream.of(item, item.toReplacement()))
                    .toList();
        }
    }
}
