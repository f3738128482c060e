package dev.holdfast.console.order;

import dev.holdfast.audit.ResourceType;
import dev.holdfast.console.access.AuditHistoryLoader;
import dev.holdfast.console.web.FormParameters;
import dev.holdfast.console.web.FormSuccessResponse;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.order.OrderService;
import dev.holdfast.order.OrderStatus;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.payment.RefundService;
import dev.holdfast.order.query.OrderQueryService;
import dev.holdfast.order.request.CancelOrderRequest;
import dev.holdfast.order.request.OrderDetails;
import dev.holdfast.order.request.ShippingAddress;
import dev.holdfast.order.request.UpdateOrderRequest;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.web.CursorPageRequest;
import dev.holdfast.product.ProductQueryService;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping("/console/orders")
@OperationName("OrderPages")
class OrderPageController {
    private final OrderQueryService orderQueries;
    private final OrderService orders;

    private final RefundService refunds;
    private final LocationService locations;
    private final ProductQueryService productQueries;
    private final AuditHistoryLoader history;

    OrderPageController(
            OrderQueryService orderQueries,
            OrderService orders,
            RefundService refunds,
            LocationService locations,
            ProductQueryService productQueries,
            AuditHistoryLoader history) {
        this.history = history;
        this.orderQueries = orderQueries;
        this.orders = orders;

        this.refunds = refunds;
        this.locations = locations;
        this.productQueries = productQueries;
    }

    @GetMapping
    String list(
            FormParameters form, @RequestParam @Nullable OrderStatus status, CursorPageRequest paging, Model model) {
        var filter = new OrderQueryService.Filter(
                status,
                form.getOptionalText("customerId"),
                form.getOptionalNumber("productId"),
                form.getOptionalText("reference"),
                form.getOptionalText("paymentReference"),
                null,
                form.getOptionalTime("from"),
                form.getOptionalTime("to"));
        model.addAttribute("filter", filter)
                .addAttribute(
                        "product", filter.productId() == null ? null : productQueries.getProduct(filter.productId()))
                .addAttribute("page", orderQueries.listOrders(filter, paging));
        return "orders";
    }

    @GetMapping("/{id}")
    String show(@PathVariable UUID id, FormParameters form, Model model) {
        OrderView order = orderQueries.getOrder(id, form.getCaller());
        model.addAttribute("order", order)
                .addAttribute("unshippedByLocation", ProductUnits.groupUnshippedByLocation(order))
                .addAttribute("unshipped", ProductUnits.sumUnshipped(order))
                .addAttribute("returnable", ProductUnits.sumReturnable(order))
                .addAttribute("exchangeable", ProductUnits.sumExchangeable(order))
                .addAttribute("timeline", orderQueries.getTimeline(id))
                .addAttribute(
                        "refunds",
                        refunds.listRefunds(
                                new RefundService.Filter(null, id, null, null), new CursorPageRequest(500L, null)))
                .addAttribute("locations", locations.listLocations());
        history.addHistory(model, ResourceType.ORDER, id);
        return "order";
    }

    /** The form for an unpaid order has no refund option, so it does not cancel an order paid since it loaded. */
    @PostMapping("/{id}/cancel")
    FormSuccessResponse cancel(@PathVariable UUID id, FormParameters form) {
        CancelOrderRequest cancelRequest = form.isChecked("paid")
                ? new CancelOrderRequest(form.isChecked("refund"), form.isChecked("restock"))
                : CancelOrderRequest.IF_UNPAID;
        orders.cancelOrder(id, cancelRequest, form.getCaller());
        return new FormSuccessResponse("The order is cancelled.");
    }

    @PostMapping("/{id}/address")
    FormSuccessResponse changeAddress(@PathVariable UUID id, FormParameters form) {
        var address = new ShippingAddress(
                form.getText("name"),
                form.getText("line1"),
                form.getOptionalText("line2"),
                form.getText("city"),
                form.getOptionalText("region"),
                form.getOptionalText("postalCode"),
                form.getText("country"),
                form.getOptionalText("phone"));
        orders.updateDetails(id, new UpdateOrderRequest(new OrderDetails(address, null), true, false), form.getActor());
        return new FormSuccessResponse("The address is saved.");
    }
}
