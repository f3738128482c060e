package dev.holdfast.order.web;

import static java.util.Objects.requireNonNullElse;
import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.order.OrderService;
import dev.holdfast.order.OrderStatus;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.query.OrderQueryService;
import dev.holdfast.order.request.CancelOrderRequest;
import dev.holdfast.order.request.PaymentNotification;
import dev.holdfast.order.request.PlaceOrderRequest;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Orders")
class OrderController {
    record UpdateHoldRequest(long holdSeconds) {
        UpdateHoldRequest {
            RequestValidation.requireRange("holdSeconds", holdSeconds, 1, RequestLimits.MAX_HOLD_SECONDS);
        }
    }

    private final OrderService orders;
    private final OrderQueryService queries;

    OrderController(OrderService orders, OrderQueryService queries) {
        this.orders = orders;
        this.queries = queries;
    }

    @PostMapping("/orders")
    @ResponseStatus(HttpStatus.CREATED)
    OrderView placeOrder(
            @RequestBody PlaceOrderRequest order,
            @RequestHeader(IdempotencyKey.HEADER) String key,
            @AuthenticationPrincipal Caller caller) {
        return orders.placeOrder(order, key, caller);
    }

    @GetMapping("/orders/{id}")
    OrderView getOrder(@PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        return queries.getOrder(id, caller);
    }

    @GetMapping("/orders")
    CursorPage<OrderView> listCustomerOrders(
            @RequestParam @Nullable String customerId,
            @RequestParam @Nullable OrderStatus status,
            @ParameterObject CursorPageRequest paging,
            @AuthenticationPrincipal Caller caller) {
        return queries.listOrders(
                OrderQueryService.Filter.ofCustomer(caller.resolveCustomerId(customerId), status), paging);
    }

    @PostMapping("/orders/{id}/payments")
    OrderView reportPayment(
            @PathVariable UUID id, @RequestBody PaymentNotification payment, @AuthenticationPrincipal Caller caller) {
        return orders.reportPayment(id, payment, caller);
    }

    @PostMapping("/orders/{id}/cancel")
    OrderView cancelOrder(
            @PathVariable UUID id,
            @RequestBody(required = false) @Nullable CancelOrderRequest request,
            @AuthenticationPrincipal Caller caller) {
        return orders.cancelOrder(id, requireNonNullElse(request, CancelOrderRequest.IF_UNPAID), caller);
    }

    @PostMapping("/orders/{id}/hold")
    OrderView changeHold(
            @PathVariable UUID id, @RequestBody UpdateHoldRequest hold, @AuthenticationPrincipal Caller caller) {
        return orders.changeHold(id, Duration.ofSeconds(hold.holdSeconds()), caller);
    }
}
