package dev.holdfast.order.command;

import static java.util.stream.Collectors.toMap;

import dev.holdfast.audit.AuditAction;
import dev.holdfast.audit.AuditedChange;
import dev.holdfast.order.Order;
import dev.holdfast.order.OrderStatus;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.payment.Refund;
import dev.holdfast.order.request.ShippingAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Describes what one command by staff does to an order and its refunds. Create it before the command is applied. */
final class OrderAudit {
    private record AuditedOrder(
            OrderStatus status,
            Instant expiresAt,
            String currency,
            long amountPaid,
            long refunded,
            @Nullable ShippingAddress shippingAddress,
            Map<String, String> metadata,
            Map<String, AuditedLine> items) {}

    private record AuditedLine(long shipped, long removed, long returned, Map<String, Long> unshipped) {}

    private final Order order;
    private final AuditAction action;
    private final String actor;
    private final AuditedOrder before;
    private final Map<UUID, Refund> refundsBefore;

    private OrderAudit(Order order, AuditAction action, String actor) {
        this.order = order;
        this.action = action;
        this.actor = actor;
        this.before = createSnapshot();
        this.refundsBefore = order.getAccount().getRefunds().stream().collect(toMap(Refund::id, refund -> refund));
    }

    /** Null for a command by a storefront, a shopper or the timeout, so that a sale pays nothing for the log. */
    static @Nullable OrderAudit startIfByStaff(Order order, OrderCommand.Update command) {
        AuditAction action = switch (command) {
            case OrderCommand.StorefrontUpdate update when !update.caller().isStaff() -> null;
            case OrderCommand.Expire _ -> null;
            case OrderCommand.Pay _ -> AuditAction.PAYMENT_REPORTED;
            case OrderCommand.Cancel _ -> AuditAction.ORDER_CANCELLED;
            case OrderCommand.ChangeHold _ -> AuditAction.HOLD_CHANGED;
            case OrderCommand.UpdateDetails _ -> AuditAction.ORDER_UPDATED;
            case OrderCommand.CreateRefund _, OrderCommand.ChangeRefundStatus _ -> AuditAction.ORDER_REFUNDED;
            case OrderCommand.Ship _, OrderCommand.CreateShipment _ -> AuditAction.UNITS_SHIPPED;
            case OrderCommand.Reallocate _ -> AuditAction.UNITS_REALLOCATED;
            case OrderCommand.Exchange _ -> AuditAction.UNITS_EXCHANGED;
            case OrderCommand.RemoveItems _ -> AuditAction.UNITS_REMOVED;
            case OrderCommand.ReturnItems _ -> AuditAction.UNITS_RETURNED;
        };
        return action == null ? null : new OrderAudit(order, action, command.actor());
    }

    List<AuditedChange> listChanges() {
        List<AuditedChange> changes = new ArrayList<>();
        changes.add(new AuditedChange(action, order.getHeader().id(), before, createSnapshot(), actor));
        for (Refund refund : order.getAccount().getRefunds()) {
            Refund previous = refundsBefore.get(refund.id());
            if (!refund.equals(previous)) {
                changes.add(new AuditedChange(
                        previous == null ? AuditAction.REFUND_CREATED : AuditAction.REFUND_UPDATED,
                        refund.id(),
                        previous,
                        refund,
                        actor));
            }
        }
        return changes;
    }

    private AuditedOrder createSnapshot() {
        OrderView view = OrderView.of(order);
        Map<String, AuditedLine> lines = new LinkedHashMap<>();
        for (OrderView.Item item : view.items()) {
            // An exchange can add a second line with the same SKU.
            lines.put(
                    lines.containsKey(item.sku()) ? item.sku() + " #" + (lines.size() + 1) : item.sku(),
                    new AuditedLine(
                            item.shipped(),
                            item.removed(),
                            item.returned(),
                            item.allocations().stream()
                                    .collect(toMap(
                                            OrderView.AllocationView::location,
                                            OrderView.AllocationView::unshipped,
                                            Long::sum))));
        }
        return new AuditedOrder(
                view.status(),
                view.expiresAt(),
                view.currency(),
                view.amountPaid(),
                view.refunded(),
                view.shippingAddress(),
                view.metadata(),
                lines);
    }
}
