package dev.holdfast.console.order;

import dev.holdfast.audit.ResourceType;
import dev.holdfast.console.access.AuditHistoryLoader;
import dev.holdfast.console.web.FormParameters;
import dev.holdfast.console.web.FormSuccessResponse;
import dev.holdfast.console.web.ViewFormatter;
import dev.holdfast.order.payment.Refund;
import dev.holdfast.order.payment.RefundService;
import dev.holdfast.order.query.OrderQueryService;
import dev.holdfast.order.request.CreateRefundRequest;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.web.CursorPageRequest;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping("/console")
@OperationName("RefundsPage")
class RefundPageController {
    private final RefundService refunds;
    private final OrderQueryService orders;
    private final AuditHistoryLoader history;

    RefundPageController(RefundService refunds, OrderQueryService orders, AuditHistoryLoader history) {
        this.history = history;
        this.refunds = refunds;
        this.orders = orders;
    }

    @GetMapping("/refunds")
    String show(@RequestParam(defaultValue = "DUE") Refund.Status status, CursorPageRequest paging, Model model) {
        model.addAttribute("status", status.name())
                .addAttribute("page", refunds.listRefunds(new RefundService.Filter(status, null, null, null), paging));
        history.addHistory(model, ResourceType.REFUND, null);
        return "refunds";
    }

    @PostMapping("/orders/{id}/refunds")
    FormSuccessResponse createRefund(
            @PathVariable UUID id,
            @RequestParam CreateRefundRequest.Reason reason,
            FormParameters form,
            @RequestAttribute ViewFormatter format) {
        String currency = orders.getOrder(id, form.getCaller()).currency();
        long amount = form.withCurrency(currency).getMoney("amount");
        if (amount == 0) {
            throw ApiException.invalid("amount", "must be positive");
        }
        var request = new CreateRefundRequest(
                amount, reason, form.getOptionalText("note"), form.getOptionalText("paymentReference"));
        new RefundLimitTranslator("amount", format, currency)
                .call(() -> refunds.createRefund(id, request, form.getIdempotencyKey(), form.getCaller()));
        return new FormSuccessResponse("The refund of " + format.money(amount, currency) + " is recorded.");
    }

    @PostMapping("/refunds/{id}/done")
    FormSuccessResponse markDone(@PathVariable UUID id, FormParameters form) {
        refunds.markDone(id, form.getOptionalText("reference"), form.getCaller());
        return new FormSuccessResponse("The refund is marked as paid out.");
    }

    @PostMapping("/refunds/{id}/void")
    FormSuccessResponse voidRefund(@PathVariable UUID id, FormParameters form) {
        refunds.voidRefund(id, form.getText("note"), form.getCaller());
        return new FormSuccessResponse("The refund is void.");
    }

    @PostMapping("/refunds/{id}/reopen")
    FormSuccessResponse reopenRefund(@PathVariable UUID id, FormParameters form) {
        refunds.reopenRefund(id, form.getText("note"), form.getCaller());
        return new FormSuccessResponse("The refund is due again.");
    }
}
