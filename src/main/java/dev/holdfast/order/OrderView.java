package dev.holdfast.order;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.holdfast.order.payment.Payment;
import dev.holdfast.order.payment.PaymentAccount;
import dev.holdfast.order.request.Charge;
import dev.holdfast.order.request.ShippingAddress;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An order at one moment, as callers see it.
 *
 * @param paymentReference of the payment that completed it
 */
public record OrderView(
        UUID id,
        String customerId,
        @Nullable String reference,
        OrderStatus status,
        long total,
        String currency,
        List<Item> items,
        List<Charge> charges,
        Instant createdAt,
        Instant expiresAt,
        @Nullable Instant paidAt,
        @Nullable String paymentReference,
        List<Payment> payments,
        long amountPaid,
        long amountDue,
        long refunded,
        List<Shipment> shipments,
        @Nullable Instant shippedAt,
        @Nullable Instant cancelledAt,
        @Nullable CancelReason cancelReason,
        @Nullable ShippingAddress shippingAddress,
        Map<String, String> metadata) {
    /**
     * One line. The replacement of an exchange is a line of its own, with a total of 0.
     *
     * @param exchanged how many of the {@code removed} and {@code returned} units were exchanged
     * @param components on a bundle, what one unit takes
     * @param carriedValue on a replacement, what was paid for the units that it replaces
     */
    @Schema(name = "OrderItem")
    public record Item(
            long productId,
            String sku,
            String name,
            long quantity,
            long unitPrice,
            long discount,
            long tax,
            long total,
            long removed,
            long shipped,
            long returned,
            long exchanged,
            long backordered,
            boolean requiresShipping,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<StockComponent> components,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long carriedValue,

            List<AllocationView> allocations) {}

    @Schema(name = "Allocation")
    public record AllocationView(String location, long quantity, long unshipped) {}

    public static OrderView of(Order order) {
        OrderHeader header = order.getHeader();
        OrderState state = order.getState();
        PaymentAccount account = order.getAccount();
        List<Item> items = new ArrayList<>(order.getLines().size());
        order.getLines().forEach(line -> items.add(toItem(line, state.status() == OrderStatus.CANCELLED)));
        return new OrderView(
                header.id(),
                header.customerId(),
                header.reference(),
                state.status(),
                header.total(),
                header.currency(),
                items,
                header.charges(),
                header.createdAt(),
                state.expiresAt(),
                state.paidAt(),
                state.paidAt() == null ? null : account.getPayments().getLast().reference(),
                List.copyOf(account.getPayments()),
                account.getAmountPaid(),
                order.getAmountDue(),
                account.getAmountRefunded(),
                List.copyOf(order.getShipments()),
                state.shippedAt(),
                state.cancelledAt(),
                state.cancelReason(),
                order.getDetails().shippingAddress(),
                requireNonNullElse(order.getDetails().metadata(), Map.of()));
    }

    private static Item toItem(OrderLine line, boolean isCancelled) {
        List<AllocationView> allocations = new ArrayList<>(line.getAllocations().size());
        for (Allocation allocation : line.getAllocations()) {
            if (!allocation.isBackordered()) {
                allocations.add(new AllocationView(
                        allocation.getLocation(),
                        allocation.getQuantity(),
                        isCancelled ? 0 : allocation.getUnshipped()));
            }
        }
        OrderedProduct product = line.getProduct();
        LinePrice price = line.getPrice();
        return new Item(
                line.getProductId(),
                line.getSku(),
                product.name(),
                line.getQuantity(),
                price.unitPrice(),
                price.discount(),
                price.tax(),
                line.getTotal(),
                line.sum(Allocation::getRemoved),
                line.sum(Allocation::getShipped),
                line.sum(Allocation::getReturned),
                line.getExchanged(),
                isCancelled ? 0 : line.sum(Allocation::getBackordered),
                product.requiresShipping(),
                requireNonNullElse(product.components(), List.of()),
                line.getCarriedValue(),
                allocations);
    }
}
