package dev.holdfast.console;

import dev.holdfast.audit.ResourceType;
import dev.holdfast.console.access.AuditHistoryLoader;
import dev.holdfast.console.web.FormParameters;
import dev.holdfast.console.web.FormSuccessResponse;
import dev.holdfast.event.webhook.CreateWebhookRequest;
import dev.holdfast.event.webhook.WebhookService;
import dev.holdfast.event.webhook.WebhookView;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.web.CursorPageRequest;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/console/webhooks")
@OperationName("WebhooksPage")
class WebhookPageController {
    private final WebhookService webhooks;
    private final AuditHistoryLoader history;

    WebhookPageController(WebhookService webhooks, AuditHistoryLoader history) {
        this.history = history;
        this.webhooks = webhooks;
    }

    @GetMapping
    String show(CursorPageRequest paging, Model model) {
        model.addAttribute("page", webhooks.listWebhooks(paging)).addAttribute("types", CreateWebhookRequest.TYPES);
        history.addHistory(model, ResourceType.WEBHOOK, null);
        return "webhooks";
    }

    @PostMapping
    FormSuccessResponse register(FormParameters form) {
        List<String> types = form.getValues("types");
        WebhookView webhook = webhooks.registerWebhook(
                new CreateWebhookRequest(form.getText("url"), types), form.getIdempotencyKey());
        return new FormSuccessResponse(
                "The webhook is added. Copy its signing secret now, since it is not shown again: " + webhook.secret());
    }

    @PostMapping("/{id}/enable")
    FormSuccessResponse enable(@PathVariable UUID id, FormParameters form) {
        webhooks.enableWebhook(id, form.isChecked("skipPruned"));
        return new FormSuccessResponse("The webhook goes on from where it stopped.");
    }

    @PostMapping("/{id}/retry")
    FormSuccessResponse retryNow(@PathVariable UUID id) {
        webhooks.enableWebhook(id, false);
        return new FormSuccessResponse("The waiting events are being sent again.");
    }

    @PostMapping("/{id}/rotate-secret")
    FormSuccessResponse rotateSecret(@PathVariable UUID id, FormParameters form) {
        return new FormSuccessResponse(
                "The old secret also signs for 24 hours. Copy the new one now, since it is not shown again: "
                        + webhooks.rotateSecret(id, form.getIdempotencyKey()).secret());
    }

    @GetMapping("/{id}/failed-deliveries")
    String showFailedDeliveries(@PathVariable UUID id, CursorPageRequest paging, Model model) {
        model.addAttribute("hook", webhooks.getWebhook(id))
                .addAttribute("page", webhooks.listFailedDeliveries(id, paging));
        return "failed-deliveries";
    }

    @PostMapping("/{id}/failed-deliveries/{eventId}/retry")
    FormSuccessResponse resendEvent(@PathVariable UUID id, @PathVariable String eventId) {
        webhooks.retryFailedDelivery(id, eventId);
        return new FormSuccessResponse("The event is queued. It leaves this list once the receiver accepts it.");
    }

    @PostMapping("/{id}/delete")
    FormSuccessResponse delete(@PathVariable UUID id) {
        webhooks.deleteWebhook(id);
        return new FormSuccessResponse("The webhook is deleted.");
    }
}
