package dev.holdfast.console.order;

import static java.util.Objects.requireNonNullElse;

import dev.holdfast.console.web.FormParameters;
import dev.holdfast.console.web.FormSuccessResponse;
import dev.holdfast.console.web.ViewFormatter;
import dev.holdfast.order.FulfilmentService;
import dev.holdfast.order.OrderStatus;
import dev.holdfast.order.OrderView;
import dev.holdfast.order.query.OrderQueryService;
import dev.holdfast.order.request.CreateShipmentRequest;
import dev.holdfast.order.request.ExchangeRequest;
import dev.holdfast.order.request.ItemQuantity;
import dev.holdfast.order.request.ItemReversalRequest;
import dev.holdfast.order.request.ReallocationRequest;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.error.RequestValidation;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

/** The forms of an order's page that change its units. A quantity is in the field {@code units:<productId>}. */
@Controller
@RequestMapping("/console/orders/{id}")
@OperationName("FulfilmentForms")
class FulfilmentPageController {

    private final OrderQueryService orders;
    private final FulfilmentService fulfilment;

    FulfilmentPageController(OrderQueryService orders, FulfilmentService fulfilment) {
        this.orders = orders;
        this.fulfilment = fulfilment;
    }

    @PostMapping("/shipments")
    FormSuccessResponse createShipment(@PathVariable UUID id, FormParameters form) {
        var request = new CreateShipmentRequest(
                form.getText("location"),
                parseItems(getOrder(id, form), form),
                form.getOptionalText("carrier"),
                form.getOptionalText("trackingNumber"));
        OrderView order = fulfilment.createShipment(id, request, form.getIdempotencyKey(), form.getCaller());
        return new FormSuccessResponse(
                order.status() == OrderStatus.SHIPPED
                        ? "The order is shipped."
                        : "The shipment is recorded. Units are left to ship.");
    }

    @PostMapping("/reallocations")
    FormSuccessResponse reallocateItems(@PathVariable UUID id, FormParameters form) {
        var request =
                new ReallocationRequest(parseItems(getOrder(id, form), form), form.getText("from"), form.getText("to"));
        fulfilment.reallocateItems(id, request, form.getIdempotencyKey(), form.getCaller());
        return new FormSuccessResponse("The units now come from " + request.to() + ".");
    }

    @PostMapping("/exchanges")
    FormSuccessResponse exchangeItems(@PathVariable UUID id, FormParameters form) {
        var item = new ExchangeRequest.Item(
                form.getNumber("productId"), null, form.getNumber("quantity"), null, form.getText("replacementSku"));
        fulfilment.exchangeItems(
                id,
                new ExchangeRequest(List.of(item), form.isChecked("restock"), form.getOptionalText("location")),
                form.getIdempotencyKey(),
                form.getCaller());
        return new FormSuccessResponse("The exchange is recorded. The replacement is left to ship.");
    }

    @PostMapping("/removals")
    FormSuccessResponse removeItems(
            @PathVariable UUID id, FormParameters form, @RequestAttribute ViewFormatter format) {
        submitReversal(
                getOrder(id, form),
                form,
                format,
                request -> fulfilment.removeItems(id, request, form.getIdempotencyKey(), form.getCaller()));
        return new FormSuccessResponse("The units are removed from the order.");
    }

    @PostMapping("/returns")
    FormSuccessResponse returnItems(
            @PathVariable UUID id, FormParameters form, @RequestAttribute ViewFormatter format) {
        submitReversal(
                getOrder(id, form),
                form,
                format,
                request -> fulfilment.returnItems(id, request, form.getIdempotencyKey(), form.getCaller()));
        return new FormSuccessResponse("The return is recorded.");
    }

    @PostMapping("/removals/preview")
    ModelAndView previewRemoval(@PathVariable UUID id, FormParameters form, @RequestAttribute ViewFormatter format) {
        return previewRefund(getOrder(id, form), form, format, request -> fulfilment.previewRemoval(id, request));
    }

    @PostMapping("/returns/preview")
    ModelAndView previewReturn(@PathVariable UUID id, FormParameters form, @RequestAttribute ViewFormatter format) {
        return previewRefund(getOrder(id, form), form, format, request -> fulfilment.previewReturn(id, request));
    }

    private OrderView getOrder(UUID id, FormParameters form) {
        return orders.getOrder(id, form.getCaller());
    }

    private static ModelAndView previewRefund(
            OrderView order,
            FormParameters form,
            ViewFormatter format,
            Function<ItemReversalRequest, FulfilmentService.RefundPreview> action) {
        var view = new ModelAndView("order-dialogs :: preview");
        try {
            return view.addObject(
                    "amount",
                    format.money(submitReversal(order, form, format, action).refundAmount(), order.currency()));
        } catch (ApiException _) {
            // The form is incomplete. Sending it shows why.
            return view;
        }
    }

    private static <T> T submitReversal(
            OrderView order, FormParameters form, ViewFormatter format, Function<ItemReversalRequest, T> action) {
        var request = new ItemReversalRequest(
                parseItems(order, form),
                form.isChecked("restock"),
                form.withCurrency(order.currency()).getOptionalMoney("refundAmount"),
                form.getOptionalText("location"));
        return new RefundLimitTranslator("refundAmount", format, order.currency()).call(() -> action.apply(request));
    }

    private static List<ItemQuantity> parseItems(OrderView order, FormParameters form) {
        List<ItemQuantity> items = new ArrayList<>();
        order.items().stream().map(OrderView.Item::productId).distinct().forEach(productId -> {
            String field = "units:" + productId;
            long quantity = requireNonNullElse(form.getOptionalNumber(field), 0L);
            RequestValidation.requireRange(field, quantity, 0, RequestLimits.MAX_UNITS_PER_LINE);
            if (quantity > 0) {
                items.add(new ItemQuantity(productId, null, quantity));
            }
        });
        if (items.isEmpty()) {
            throw ErrorCode.INVALID_REQUEST.createException("Enter the units of at least one product.");
        }
        return items;
    }
}
