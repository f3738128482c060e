package dev.holdfast.order;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.event.Event;
import dev.holdfast.event.EventType;
import dev.holdfast.order.payment.Payment;
import dev.holdfast.order.payment.PaymentAccount;
import dev.holdfast.order.payment.Refund;
import dev.holdfast.order.request.CancelOrderRequest;
import dev.holdfast.order.request.CreateRefundRequest;
import dev.holdfast.order.request.OrderDetails;
import dev.holdfast.order.request.PaymentNotification;
import dev.holdfast.order.request.UpdateOrderRequest;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An order, with the rules of its life cycle and its money. {@link OrderFulfilment} has those of its units. A method
 * either throws before it changes anything, or records its stock changes and events for the transaction to apply.
 */
public final class Order {
    private final OrderHeader header;
    private final List<OrderLine> lines;
    private final PaymentAccount account;
    private final List<Shipment> shipments = new ArrayList<>(0);
    private final OrderChanges changes = new OrderChanges();

    /** As loaded, or 0 for a new order. */
    private final long version;

    private OrderState state;
    private OrderDetails details;

    Order(OrderHeader header, List<OrderLine> lines, OrderState state, OrderDetails details, long version) {
        this.header = header;
        this.lines = lines;
        this.account = new PaymentAccount(header.id(), header.currency());
        this.state = state;
        this.details = details;
        this.version = version;
    }

    public static Order place(OrderHeader header, List<OrderLine> lines, OrderDetails details, Duration hold) {
        Order order =
                new Order(header, lines, OrderState.unpaid(header.createdAt().plus(hold)), details, 0);
        order.changeStock(StockChange.Type.RESERVE, order.selectUnshipped(null), header.placedBy());
        order.registerEvent(EventType.ORDER_PLACED, null);
        return order;
    }

    /**
     * Applies a successful payment, or returns the refund that is due because it cannot be applied.
     *
     * @param hasPaidAnotherOrder whether the payment's reference has paid another order
     */
    public Optional<Refund> pay(PaymentNotification payment, boolean hasPaidAnotherOrder, ChangeContext context) {
        Optional<Refund> earlierRejection = account.findRejection(payment);
        if (earlierRejection.isPresent() || account.hasPayment(payment)) {
            return earlierRejection;
        }
        if (hasPaidAnotherOrder) {
            throw ErrorCode.PAYMENT_REFERENCE_IN_USE.createException(
                    "The reference " + payment.reference() + " has paid another order. Give each payment its own.");
        }
        boolean isPart = Boolean.TRUE.equals(payment.partial()) && payment.amount() < getAmountDue();
        Refund.Reason rejection = switch (state.status()) {
            case PENDING_PAYMENT -> isPart || payment.amount() == getAmountDue() ? null : Refund.Reason.WRONG_AMOUNT;
            case PAID, SHIPPED -> Refund.Reason.ALREADY_PAID;
            case CANCELLED -> Refund.Reason.PAID_AFTER_CANCELLATION;
        };
        if (rejection != null) {
            return Optional.of(registerRefund(account.rejectPayment(payment, rejection, context.now()), context));
        }
        if (isPart && account.getPayments().size() + 1 >= RequestLimits.MAX_PAYMENTS_PER_ORDER) {
            throw ApiException.invalid(
                    "amount",
                    "must be the " + getAmountDue() + " that is due, because an order has at most "
                            + RequestLimits.MAX_PAYMENTS_PER_ORDER + " payments");
        }
        account.addPayment(new Payment(payment.reference(), payment.amount(), context.now(), context.actor()));
        if (isPart) {
            registerEvent(EventType.ORDER_UPDATED, TimelineEntry.Action.PAYMENT_RECEIVED);
        } else {
            changeStock(StockChange.Type.SELL, selectUnshipped(null), context.actor());
            changeState(state.asPaid(context.now()), EventType.ORDER_PAID);
            new OrderFulfilment(this, context).updateStatus();
        }
        return Optional.empty();
    }

    public void cancel(CancelOrderRequest request, ChangeContext context) {
        switch (state.status()) {
            case PENDING_PAYMENT -> cancelUnpaid(CancelReason.REQUESTED, context);
            case PAID, SHIPPED -> cancelPaid(request, context);
            case CANCELLED -> {
                if (Boolean.TRUE.equals(request.refund())
                        && account.getRefundable() > 0
                        && account.countRefunds(Refund.Reason.CANCELLATION) == 0) {
                    throw createStateException("It was cancelled without a refund. Create a refund instead.");
                }
            }
        }
    }

    /** Does nothing if the order has been paid, cancelled or extended since it was found to be overdue. */
    public void expire(ChangeContext context) {
        if (state.status() == OrderStatus.PENDING_PAYMENT && !context.now().isBefore(state.expiresAt())) {
            cancelUnpaid(CancelReason.PAYMENT_TIMEOUT, context);
        }
    }

    public void changeHold(Instant expiresAt, ChangeContext context) {
        if (state.status() != OrderStatus.PENDING_PAYMENT) {
            throw createStateException("Only an unpaid order has a hold.");
        }
        state = OrderState.unpaid(expiresAt);
        registerUpdate(TimelineEntry.Action.HOLD_CHANGED, "Until " + expiresAt, context);
    }

    public void updateDetails(UpdateOrderRequest request, ChangeContext context) {
        OrderDetails updated = request.applyTo(details);
        if (!updated.equals(details)) {
            details = updated;
            changes.hasModifiedDetails = true;
            registerUpdate(TimelineEntry.Action.DETAILS_CHANGED, null, context);
        }
    }

    public void createRefund(CreateRefundRequest request, ChangeContext context) {
        if (state.status() == OrderStatus.PENDING_PAYMENT) {
            throw createStateException("Cancel it to refund its partial payments.");
        }
        if (account.countRefunds(Refund.Reason.GOODWILL) + account.countRefunds(Refund.Reason.CHARGEBACK)
                >= RequestLimits.MAX_MANUAL_REFUNDS_PER_ORDER) {
            throw ApiException.invalid(
                    "amount",
                    "cannot be refunded, because an order has at most " + RequestLimits.MAX_MANUAL_REFUNDS_PER_ORDER
                            + " refunds without goods");
        }
        account.refund(
                        request.amount(),
                        Refund.Reason.valueOf(request.reason().name()),
                        request.paymentReference(),
                        request.note(),
                        context.now())
                .forEach(refund -> registerRefund(refund, context));
    }

    public void changeRefundStatus(
            UUID refundId,
            Refund.Status target,
            @Nullable String payoutReference,
            @Nullable String note,
            ChangeContext context) {
        account.changeRefundStatus(refundId, target, payoutReference, note, context.now())
                .ifPresent(refund -> {
                    TimelineEntry.Action action = switch (target) {
                        case DONE -> TimelineEntry.Action.REFUND_DONE;
                        case VOID -> TimelineEntry.Action.REFUND_VOIDED;
                        case DUE -> TimelineEntry.Action.REFUND_REOPENED;
                    };
                    addTimelineEntry(action, note == null ? payoutReference : note, refund.amount(), context);
                    addEvent(EventType.REFUND_UPDATED, refund);
                });
    }

    private void cancelUnpaid(CancelReason reason, ChangeContext context) {
        changeStock(StockChange.Type.RELEASE, selectUnshipped(null), context.actor());
        markCancelled(reason, context);
        refund(account.getRefundable(), Refund.Reason.CANCELLATION, context);
    }

    private void cancelPaid(CancelOrderRequest request, ChangeContext context) {
        if (hasShippedUnits()) {
            throw createStateException(
                    "Units have shipped, so it cannot be cancelled. Remove or return units instead.");
        }
        if (request.refund() == null) {
            throw createStateException("To cancel it, set \"refund\" to true or false.");
        }
        reverseSale(selectUnshipped(null), requireNonNullElse(request.restock(), true), context);
        markCancelled(CancelReason.REQUESTED, context);
        refund(request.refund() ? account.getRefundable() : 0, Refund.Reason.CANCELLATION, context);
    }

    void markCancelled(CancelReason reason, ChangeContext context) {
        if (reason == CancelReason.REQUESTED) {
            addTimelineEntry(TimelineEntry.Action.CANCELLED, null, null, context);
        }
        changeState(state.asCancelled(reason, context.now()), EventType.ORDER_CANCELLED);
    }

    void refund(long amount, Refund.Reason reason, ChangeContext context) {
        if (amount > 0) {
            account.refund(amount, reason, null, null, context.now())
                    .forEach(refund -> registerRefund(refund, context));
        }
    }

    private Refund registerRefund(Refund refund, ChangeContext context) {
        addTimelineEntry(
                TimelineEntry.Action.REFUND_CREATED,
                refund.reason() + (refund.note() == null ? "" : ": " + refund.note()),
                refund.amount(),
                context);
        addEvent(refund.status() == Refund.Status.DUE ? EventType.REFUND_DUE : EventType.REFUND_UPDATED, refund);
        return refund;
    }

    void reverseSale(List<UnitSelection> units, boolean restock, ChangeContext context) {
        changeStock(restock ? StockChange.Type.RESTOCK : StockChange.Type.WRITE_OFF, units, context.actor());
    }

    void changeStock(StockChange.Type type, List<UnitSelection> units, String actor) {
        units.forEach(
                selection -> changeStock(type, selection, selection.allocation().getLocation(), actor));
    }

    void changeStock(StockChange.Type type, UnitSelection units, String location, String actor) {
        changes.hasModifiedBackorders |= location.equals(Allocation.BACKORDERED);
        for (StockComponent component : units.line().getProduct().listStockComponents()) {
            changes.stockChanges.add(new StockChange(
                    type,
                    component.productId(),
                    location,
                    component.quantity() * units.quantity(),
                    header.id(),
                    actor));
        }
    }

    void changeState(OrderState newState, @Nullable EventType eventType) {
        state = newState;
        if (eventType != null) {
            registerEvent(eventType, null);
        }
    }

    void registerUpdate(TimelineEntry.Action action, @Nullable String detail, ChangeContext context) {
        addTimelineEntry(action, detail, null, context);
        registerEvent(EventType.ORDER_UPDATED, action);
    }

    void registerEvent(EventType type, TimelineEntry.@Nullable Action change) {
        addEvent(
                type,
                new OrderEventPayload(
                        header.id(),
                        header.customerId(),
                        header.reference(),
                        state.status(),
                        header.total(),
                        header.currency(),
                        state.cancelReason(),
                        change));
    }

    void addEvent(EventType type, Object payload) {
        changes.events.add(new Event(type, header.id().toString(), payload));
    }

    void addTimelineEntry(
            TimelineEntry.Action action, @Nullable String detail, @Nullable Long amount, ChangeContext context) {
        changes.timelineEntries.add(new TimelineEntry(context.now(), context.actor(), action, detail, amount));
    }

    ApiException createStateException(String rule) {
        return ErrorCode.WRONG_ORDER_STATE.createException(
                "The order is " + state.status() + ". " + rule, "orderStatus", state.status());
    }

    List<UnitSelection> selectUnshipped(@Nullable String location) {
        return UnitSelection.selectUnshipped(lines, location);
    }

    /** Hands over the stock changes that were recorded since the last call. */
    public void drainStockChanges(Consumer<StockChange> consumer) {
        changes.stockChanges.forEach(consumer);
        changes.stockChanges.clear();
    }

    boolean hasShippedUnits() {
        return lines.stream().anyMatch(line -> line.sum(Allocation::getShipped) > 0);
    }

    long getAmountDue() {
        return state.status() == OrderStatus.PENDING_PAYMENT ? header.total() - account.getAmountPaid() : 0;
    }

    public OrderHeader getHeader() {
        return header;
    }

    public List<OrderLine> getLines() {
        return lines;
    }

    public List<Event> getEvents() {
        return changes.events;
    }

    public OrderState getState() {
        return state;
    }

    public PaymentAccount getAccount() {
        return account;
    }

    public List<Shipment> getShipments() {
        return shipments;
    }

    OrderDetails getDetails() {
        return details;
    }

    OrderChanges getChanges() {
        return changes;
    }

    long getVersion() {
        return version;
    }
}
