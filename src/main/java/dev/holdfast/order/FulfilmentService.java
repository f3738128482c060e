package dev.holdfast.order;

import static java.util.stream.Collectors.toSet;

import dev.holdfast.order.batch.OrderBatchProcessor;
import dev.holdfast.order.command.OrderCommand;
import dev.holdfast.order.command.ProductResolver;
import dev.holdfast.order.request.CreateShipmentRequest;
import dev.holdfast.order.request.ExchangeRequest;
import dev.holdfast.order.request.ItemQuantity;
import dev.holdfast.order.request.ItemReversalRequest;
import dev.holdfast.order.request.ReallocationRequest;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import java.time.Clock;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What the warehouse does with orders. Each change joins the next batch, like a sale. */
@Service
public class FulfilmentService {
    public record RefundPreview(long refundAmount) {}

    private final OrderBatchProcessor processor;
    private final OrderRepository orders;
    private final ProductPort products;
    private final Clock clock;

    FulfilmentService(OrderBatchProcessor processor, OrderRepository orders, ProductPort products, Clock clock) {
        this.processor = processor;
        this.orders = orders;
        this.products = products;
        this.clock = clock;
    }

    /** Ships the unshipped units at {@code location}, or all of them if it is null. */
    public OrderView shipOrder(UUID id, @Nullable String location, Caller caller) {
        return processor.execute(new OrderCommand.Ship(id, location, caller.actor()));
    }

    public OrderView createShipment(UUID id, CreateShipmentRequest request, String idempotencyKey, Caller caller) {
        var key = IdempotencyKey.ofAdmin(idempotencyKey, "shipment " + id, request);
        return processor.execute(new OrderCommand.CreateShipment(id, request, key, caller.actor()));
    }

    public OrderView reallocateItems(UUID id, ReallocationRequest request, String idempotencyKey, Caller caller) {
        var key = IdempotencyKey.ofAdmin(idempotencyKey, "reallocation " + id, request);
        return processor.execute(new OrderCommand.Reallocate(id, request, key, caller.actor()));
    }

    public OrderView exchangeItems(UUID id, ExchangeRequest request, String idempotencyKey, Caller caller) {
        var key = IdempotencyKey.ofAdmin(idempotencyKey, "exchange " + id, request);
        return processor.execute(new OrderCommand.Exchange(id, request, key, caller.actor()));
    }

    public OrderView removeItems(UUID id, ItemReversalRequest request, String idempotencyKey, Caller caller) {
        requireNoLocation(request);
        var key = IdempotencyKey.ofAdmin(idempotencyKey, "removal " + id, request);
        return processor.execute(new OrderCommand.RemoveItems(id, request, key, caller.actor()));
    }

    public OrderView returnItems(UUID id, ItemReversalRequest request, String idempotencyKey, Caller caller) {
        var key = IdempotencyKey.ofAdmin(idempotencyKey, "return " + id, request);
        return processor.execute(new OrderCommand.ReturnItems(id, request, key, caller.actor()));
    }

    public RefundPreview previewRemoval(UUID id, ItemReversalRequest request) {
        requireNoLocation(request);
        return preview(
                id,
                request,
                (fulfilment, quantities) ->
                        fulfilment.removeItems(quantities, request.restock(), request.refundAmount()));
    }

    public RefundPreview previewReturn(UUID id, ItemReversalRequest request) {
        return preview(
                id,
                request,
                (fulfilment, quantities) -> fulfilment.returnItems(quantities, null, request.refundAmount()));
    }

    /** Applies the change to a copy of the order that is never saved. */
    private RefundPreview preview(
            UUID id, ItemReversalRequest request, ToLongBiFunction<OrderFulfilment, Map<Long, Long>> change) {
        Order order = orders.findById(id).orElseThrow(() -> ApiException.notFound("order", id));
        var resolver = new ProductResolver(products.findIdsBySku(request.items().stream()
                .map(ItemQuantity::sku)
                .filter(Objects::nonNull)
                .collect(toSet())));
        return new RefundPreview(change.applyAsLong(
                new OrderFulfilment(order, new ChangeContext("", clock.instant())),
                resolver.sumQuantities(order, request.items())));
    }

    private static void requireNoLocation(ItemReversalRequest request) {
        if (request.location() != null) {
            throw ApiException.invalid("location", "is not a known field; removed units stay at their location");
        }
    }
}
