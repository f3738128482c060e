package dev.holdfast.event.webhook;

import java.net.URI;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the audit log keeps of a webhook. The rest of its URL may hold a secret. */
record AuditedWebhook(
        String host,
        @Nullable List<String> types,
        WebhookView.Status status,
        @Nullable Instant nextAttemptAt,
        @Nullable Instant previousSecretExpiresAt) {
    static AuditedWebhook of(WebhookView webhook) {
        return new AuditedWebhook(
                URI.create(webhook.url()).getHost(),
                webhook.types(),
                webhook.status(),
                webhook.nextAttemptAt(),
                webhook.previousSecretExpiresAt());
    }
}
