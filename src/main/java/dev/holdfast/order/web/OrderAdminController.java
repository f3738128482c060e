package dev.holdfast.order.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.order.BackorderRepository;
import dev.holdfast.order.OrderService;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.TimelineEntry;
import dev.holdfast.order.query.OrderQueryService;
import dev.holdfast.order.request.OrderDetails;
import dev.holdfast.order.request.UpdateOrderRequest;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.error.JacksonExceptionTranslator;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

@RestController
@RequestMapping(path = "/api/v1/admin", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Orders")
@OperationName("OrderController")
class OrderAdminController {
    record Timeline(List<TimelineEntry> items) {}

    private final OrderService orders;
    private final OrderQueryService queries;
    private final BackorderRepository backorders;
    private final JsonMapper json;

    OrderAdminController(
            OrderService orders, OrderQueryService queries, BackorderRepository backorders, JsonMapper json) {
        this.backorders = backorders;
        this.orders = orders;
        this.queries = queries;
        this.json = json;
    }

    @GetMapping("/orders")
    CursorPage<OrderView> listOrders(
            @ParameterObject OrderQueryService.Filter filter, @ParameterObject CursorPageRequest paging) {
        return queries.listOrders(filter, paging);
    }

    @GetMapping("/orders/{id}")
    OrderView getAnyOrder(@PathVariable UUID id, @AuthenticationPrincipal Caller caller) {
        return queries.getOrder(id, caller);
    }

    /** An absent field is unchanged, and null clears it. */
    @PatchMapping("/orders/{id}")
    OrderView updateOrder(
            @PathVariable UUID id,
            @RequestBody @Schema(implementation = OrderDetails.class) ObjectNode changes,
            @AuthenticationPrincipal Caller caller) {
        try {
            var request = new UpdateOrderRequest(
                    json.treeToValue(changes, OrderDetails.class),
                    changes.has("shippingAddress"),
                    changes.has("metadata"));
            return orders.updateDetails(id, request, caller.actor());
        } catch (JacksonException e) {
            throw JacksonExceptionTranslator.translate(e);
        }
    }

    @GetMapping("/backorders")
    CursorPage<BackorderRepository.Backorder> listBackorders(
            @RequestParam @Nullable Long productId, @ParameterObject CursorPageRequest paging) {
        return backorders.findPage(productId, paging);
    }

    @GetMapping("/orders/{id}/timeline")
    Timeline getOrderTimeline(@PathVariable UUID id) {
        return new Timeline(queries.getTimeline(id));
    }
}
