package dev.holdfast.order;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.order.batch.DryRunOrderProcessor;
import dev.holdfast.order.batch.OrderBatchProcessor;
import dev.holdfast.order.command.OrderCommand;
import dev.holdfast.order.request.CancelOrderRequest;
import dev.holdfast.order.request.OrderOptions;
import dev.holdfast.order.request.PaymentNotification;
import dev.holdfast.order.request.PlaceOrderRequest;
import dev.holdfast.order.request.UpdateOrderRequest;
import dev.holdfast.platform.HoldfastProperties;
import dev.holdfast.platform.ShopCurrency;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.util.CollectionUtils;

/** What a storefront does with orders. Each call joins the next batch, and returns once that has committed. */
@Service
public class OrderService {
    private final OrderBatchProcessor processor;
    private final HoldfastProperties properties;
    private final String shopCurrency;
    private final DryRunOrderProcessor dryRuns;

    OrderService(
            OrderBatchProcessor processor,
            HoldfastProperties properties,
            ShopCurrency shopCurrency,
            DryRunOrderProcessor dryRuns) {
        this.dryRuns = dryRuns;
        this.shopCurrency = shopCurrency.getCode();
        this.processor = processor;
        this.properties = properties;
    }

    public OrderView placeOrder(PlaceOrderRequest request, String idempotencyKey, Caller caller) {
        OrderCommand command = authorizeOrder(request, idempotencyKey, caller);
        return caller.id().equals(Caller.WARM_UP.id()) ? dryRuns.execute(command) : processor.execute(command);
    }

    /** Checks all that depends on the caller, and uses no database. */
    public OrderCommand.Place authorizeOrder(PlaceOrderRequest request, String idempotencyKey, Caller caller) {
        String customerId = caller.resolveCustomerId(request.customerId());
        OrderOptions options = request.toOptions();
        var key = IdempotencyKey.ofCustomer(customerId, idempotencyKey, "order", List.of(request.items(), options));
        return createPlaceCommand(customerId, request.items(), null, options, key, caller);
    }

    /** Orders the items that a cart had at {@code cartVersion}, and empties the cart in the same commit. */
    public OrderView checkOut(
            String customerId,
            List<PlaceOrderRequest.Item> items,
            long cartVersion,
            OrderOptions options,
            String idempotencyKey,
            Caller caller) {
        var key = IdempotencyKey.ofCustomer(customerId, idempotencyKey, "checkout", options);
        return processor.execute(createPlaceCommand(customerId, items, cartVersion, options, key, caller));
    }

    public OrderView reportPayment(UUID id, PaymentNotification payment, Caller caller) {
        return processor.execute(new OrderCommand.Pay(id, payment, caller));
    }

    public OrderView cancelOrder(UUID id, CancelOrderRequest request, Caller caller) {
        caller.rejectIfSetByShopper("refund", request.refund());
        caller.rejectIfSetByShopper("restock", request.restock());
        return processor.execute(new OrderCommand.Cancel(id, request, caller));
    }

    /** The new {@code hold} counts from now. */
    public OrderView changeHold(UUID id, Duration hold, Caller caller) {
        return processor.execute(new OrderCommand.ChangeHold(id, hold, caller));
    }

    public OrderView updateDetails(UUID id, UpdateOrderRequest request, String actor) {
        return processor.execute(new OrderCommand.UpdateDetails(id, request, actor));
    }

    private OrderCommand.Place createPlaceCommand(
            String customerId,
            List<PlaceOrderRequest.Item> items,
            @Nullable Long cartVersion,
            OrderOptions options,
            IdempotencyKey key,
            Caller caller) {
        caller.rejectIfSetByShopper("charges", CollectionUtils.isEmpty(options.charges()) ? null : options.charges());
        caller.rejectIfSetByShopper("currency", options.currency());
        caller.rejectIfSetByShopper("holdSeconds", options.holdSeconds());
        String currency = requireNonNullElse(options.currency(), shopCurrency);
        for (PlaceOrderRequest.Item item : items) {
            caller.rejectIfSetByShopper("unitPrice", item.unitPrice());
            caller.rejectIfSetByShopper("discount", item.discount());
            caller.rejectIfSetByShopper("tax", item.tax());
            if (item.unitPrice() == null && !currency.equals(shopCurrency)) {
                throw ApiException.invalid(
                        "unitPrice",
                        "is required on every item, because catalogue prices are in " + shopCurrency + ", not "
                                + currency);
            }
        }
        Duration hold =
                options.holdSeconds() == null ? properties.paymentTimeout() : Duration.ofSeconds(options.holdSeconds());
        return new OrderCommand.Place(
                customerId,
                items,
                options,
                key,
                currency,
                hold,
                caller.isShopper() ? properties.shopper() : null,
                cartVersion,
                caller.actor(),
                null);
    }
}
