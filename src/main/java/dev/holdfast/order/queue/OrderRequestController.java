package dev.holdfast.order.queue;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.order.OrderService;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.request.PlaceOrderRequest;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import io.swagger.v3.oas.annotations.Hidden;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Orders")
class OrderRequestController {
    private static final String RESPOND_ASYNC = "respond-async";

    private final OrderService orders;
    private final OrderRequestService requests;
    private final Optional<OrderRequestProducer> producer;

    OrderRequestController(OrderService orders, OrderRequestService requests, Optional<OrderRequestProducer> producer) {
        this.orders = orders;
        this.requests = requests;
        this.producer = producer;
    }

    /** The OpenAPI document has it as a second response of {@code placeOrder}. */
    @PostMapping(path = "/orders", headers = "Prefer")
    @Hidden
    Record placeOrQueueOrder(
            @RequestBody PlaceOrderRequest order,
            @RequestHeader(IdempotencyKey.HEADER) String key,
            @RequestHeader("Prefer") List<String> preferences,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest http,
            HttpServletResponse response) {
        if (producer.isEmpty() || !prefersAsync(preferences)) {
            OrderView placed = orders.placeOrder(order, key, caller);
            response.setStatus(HttpStatus.CREATED.value());
            return placed;
        }
        String id = producer.get().enqueueOrder(orders.authorizeOrder(order, key, caller));
        response.setStatus(HttpStatus.ACCEPTED.value());
        response.setHeader(HttpHeaders.LOCATION, http.getContextPath() + "/api/v1/order-requests/" + id);
        response.setHeader("Preference-Applied", RESPOND_ASYNC);
        return new OrderRequestView(id, OrderRequestView.Status.QUEUED, null, null);
    }

    @GetMapping("/order-requests/{id}")
    OrderRequestView getOrderRequest(@PathVariable String id, @AuthenticationPrincipal Caller caller) {
        return requests.getRequest(id, caller);
    }

    /** RFC 7240: a list of names in any case, each with optional parameters after a semicolon. */
    private static boolean prefersAsync(List<String> headers) {
        return headers.stream()
                .flatMap(header -> Stream.of(header.split(",", -1)))
                .anyMatch(preference -> preference.split(";", 2)[0].strip().equalsIgnoreCase(RESPOND_ASYNC));
    }
}
