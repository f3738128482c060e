package dev.holdfast.order.command;

import dev.holdfast.order.ChangeContext;
import dev.holdfast.order.Order;
import dev.holdfast.order.OrderHeader;
import dev.holdfast.order.OrderLine;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.ProductPort;
import dev.holdfast.order.limit.CustomerPurchases;
import dev.holdfast.order.payment.Refund;
import dev.holdfast.order.request.Charge;
import dev.holdfast.order.request.OrderOptions;
import dev.holdfast.order.request.PaymentNotification;
import dev.holdfast.platform.ExpectedVersion;
import dev.holdfast.platform.UuidV7Generator;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Applies commands to the orders and stock of one transaction, in memory. Each sees the effects of those before it. */
public final class OrderCommandHandler {
    private final OrderUnitOfWork orders;
    private final ProductPort.InventorySession inventory;
    private final ProductResolver products;
    private final FulfilmentCommandHandler fulfilment;
    private final Instant now;

    public OrderCommandHandler(
            OrderUnitOfWork orders, ProductPort.InventorySession inventory, Map<String, Long> idsBySku, Instant now) {
        this.orders = orders;
        this.inventory = inventory;
        this.products = new ProductResolver(idsBySku);
        this.fulfilment = new FulfilmentCommandHandler(inventory, products);
        this.now = now;
    }

    public OrderOutcome handle(OrderCommand command, ExpectedVersion expectedVersion) {
        try {
            return switch (command) {
                case OrderCommand any
                when products.namesAnyOf(any.items(), inventory.getIncompleteBundleIds()) ->
                    new OrderOutcome.Outdated();
                case OrderCommand.Place place -> placeOrder(place);
                case OrderCommand.KeyedUpdate update
                when orders.isKeyUsed(update.key()) -> new OrderOutcome.Replayed(update.orderId());
                case OrderCommand.Update update -> {
                    Order order = orders.getOrder(update.orderId());
                    if (expectedVersion.digest() != null) {
                        requireVersion(order, update, expectedVersion);
                    }
                    yield updateAndAuditOrder(order, update);
                }
            };
        } catch (ApiException reason) {
            return new OrderOutcome.Rejected(reason);
        }
    }

    private OrderOutcome placeOrder(OrderCommand.Place command) {
        // First, so that a retry gets its order even if the product has since sold out, changed or been renamed.
        Order existing = orders.findByKey(command.key());
        if (existing != null) {
            return accept(existing);
        }
        orders.requireNotRejected(command.key());
        if (command.queuedAt() == null) {
            return createOrder(command);
        }
        try {
            if (now.isAfter(command.queuedAt().plus(command.hold()))) {
                throw ErrorCode.REQUEST_EXPIRED.createException("The request waited longer than its hold of "
                        + command.hold().toSeconds() + " s. Order again with a new key.");
            }
            return createOrder(command);
        } catch (ApiException reason) {
            orders.addRejection(command, reason);
            throw reason;
        }
    }

    private OrderOutcome createOrder(OrderCommand.Place command) {
        orders.requireUnchangedCart(command);
        OrderOptions options = command.options();
        OrderDraft draft = new OrderDraft();
        command.items().forEach(item -> draft.addItem(products.getProductOnSale(item, inventory, now), item));
        List<Charge> charges = options.resolveCharges();
        long total = draft.calculateTotal(charges, options.expectedTotal());
        CustomerPurchases purchases = orders.findPurchases(command.customerId());
        if (purchases != null) {
            purchases.requireWithinLimits(draft.getItems(), command.shopperLimits());
        }
        List<OrderLine> lines = StockAllocator.allocate(
                draft.getItems(), inventory.getAvailability(options.location()), options.location() == null);
        var header = new OrderHeader(
                UuidV7Generator.generateId(now),
                command.key(),
                command.customerId(),
                options.reference(),
                charges,
                total,
                command.currency(),
                command.actor(),
                now);
        Order order = Order.place(header, lines, options.toDetails(), command.hold());
        orders.addOrder(order, command.cartVersion());
        return accept(order);
    }

    /** A refund has a version of its own, so that work on another part of its order does not make it stale. */
    private static void requireVersion(Order order, OrderCommand.Update command, ExpectedVersion expectedVersion) {
        if (command instanceof OrderCommand.ChangeRefundStatus change) {
            Refund refund = order.getAccount().getRefund(change.refundId());
            expectedVersion.requireMatch(
                    refund,
                    "The refund has changed, and is now "
                            + refund.status().name().toLowerCase(Locale.ROOT));
        } else {
            expectedVersion.requireMatch(
                    OrderView.of(order),
                    "The order has changed, and is now "
                            + order.getState()
                                    .status()
                                    .name()
                                    .toLowerCase(Locale.ROOT)
                                    .replace('_', ' '));
        }
    }

    private OrderOutcome updateAndAuditOrder(Order order, OrderCommand.Update command) {
        OrderAudit audit = OrderAudit.startIfByStaff(order, command);
        OrderOutcome outcome = updateOrder(order, command);
        if (audit != null) {
            orders.getAuditedChanges().addAll(audit.listChanges());
        }
        return outcome;
    }

    private OrderOutcome updateOrder(Order order, OrderCommand.Update command) {
        if (!order.getLines().stream()
                .flatMap(line -> line.getProduct().listStockComponents().stream())
                .allMatch(component -> inventory.isLoaded(component.productId()))) {
            return new OrderOutcome.Outdated();
        }
        var context = new ChangeContext(command.actor(), now);
        switch (command) {
            case OrderCommand.Pay pay -> {
                return payOrder(order, pay.payment(), context);
            }
            case OrderCommand.Cancel cancel -> {
                if (!cancel.caller().canActFor(order.getHeader().customerId())) {
                    throw ApiException.notFound("order", cancel.orderId());
                }
                order.cancel(cancel.request(), context);
            }
            case OrderCommand.ChangeHold change -> order.changeHold(now.plus(change.hold()), context);
            case OrderCommand.Expire _ -> order.expire(context);
            case OrderCommand.UpdateDetails update -> order.updateDetails(update.request(), context);
            case OrderCommand.CreateRefund create -> order.createRefund(create.request(), context);
            case OrderCommand.ChangeRefundStatus change ->
                order.changeRefundStatus(
                        change.refundId(), change.target(), change.payoutReference(), change.note(), context);
            case OrderCommand.Fulfil fulfil -> fulfilment.handle(order, fulfil, context);
        }
        if (command instanceof OrderCommand.KeyedUpdate keyed) {
            orders.markKeyUsed(keyed);
        }
        return accept(order);
    }

    /** A failed payment changes nothing, so the shopper keeps the hold and can try again. */
    private OrderOutcome payOrder(Order order, PaymentNotification payment, ChangeContext context) {
        if (payment.outcome() == PaymentNotification.Outcome.SUCCEEDED) {
            UUID orderId = order.getHeader().id();
            Optional<Refund> rejection =
                    order.pay(payment, orders.hasPaidAnotherOrder(payment.reference(), orderId), context);
            if (rejection.isPresent()) {
                return new OrderOutcome.RefundDue(rejection.get());
            }
            orders.markReferenceUsed(payment.reference(), orderId);
        }
        return accept(order);
    }

    private OrderOutcome accept(Order order) {
        order.drainStockChanges(inventory::apply);
        return new OrderOutcome.Accepted(OrderView.of(order));
    }
}
