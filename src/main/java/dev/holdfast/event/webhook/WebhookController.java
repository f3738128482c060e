package dev.holdfast.event.webhook;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1/admin/webhooks", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Events")
class WebhookController {
    record EnableWebhookRequest(@Nullable Boolean skipPruned) {}

    private final WebhookService webhooks;

    WebhookController(WebhookService webhooks) {
        this.webhooks = webhooks;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    WebhookView registerWebhook(
            @RequestBody CreateWebhookRequest webhook, @RequestHeader(IdempotencyKey.HEADER) @Nullable String key) {
        return webhooks.registerWebhook(webhook, key);
    }

    @GetMapping
    CursorPage<WebhookView> listWebhooks(@ParameterObject CursorPageRequest paging) {
        return webhooks.listWebhooks(paging);
    }

    @GetMapping("/{id}")
    WebhookView getWebhook(@PathVariable UUID id) {
        return webhooks.getWebhook(id);
    }

    @PostMapping("/{id}/enable")
    WebhookView enableWebhook(
            @PathVariable UUID id, @RequestBody(required = false) @Nullable EnableWebhookRequest resumption) {
        return webhooks.enableWebhook(id, resumption != null && Boolean.TRUE.equals(resumption.skipPruned()));
    }

    @PostMapping("/{id}/rotate-secret")
    WebhookView rotateWebhookSecret(@PathVariable UUID id, @RequestHeader(IdempotencyKey.HEADER) @Nullable String key) {
        return webhooks.rotateSecret(id, key);
    }

    @GetMapping("/{id}/failed-deliveries")
    CursorPage<FailedDeliveryView> listFailedDeliveries(
            @PathVariable UUID id, @ParameterObject CursorPageRequest paging) {
        return webhooks.listFailedDeliveries(id, paging);
    }

    @PostMapping("/{id}/failed-deliveries/{eventId}/retry")
    FailedDeliveryView retryFailedDelivery(@PathVariable UUID id, @PathVariable String eventId) {
        return webhooks.retryFailedDelivery(id, eventId);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteWebhook(@PathVariable UUID id) {
        webhooks.deleteWebhook(id);
    }
}
