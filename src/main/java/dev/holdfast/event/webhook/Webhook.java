package dev.holdfast.event.webhook;

import dev.holdfast.event.feed.FeedEvent;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A registered receiver. Without {@code types} it gets every event.
 *
 * @param previousSecret the secret before the last rotation
 */
record Webhook(
        UUID id,
        String url,
        @Nullable List<String> types,
        WebhookSigningKey secret,
        @Nullable PreviousSecret previousSecret,
        Instant createdAt) {
    record PreviousSecret(WebhookSigningKey key, Instant expiresAt) {}

    boolean isSubscribedTo(FeedEvent event) {
        return types == null || types.contains(event.type());
    }

    Optional<PreviousSecret> findValidPreviousSecret(Instant now) {
        return Optional.ofNullable(previousSecret).filter(previous -> now.isBefore(previous.expiresAt()));
    }

    /** The value of {@code webhook-signature}: a signature for each valid secret, separated by a space. */
    String signMessage(String messageId, Instant now, byte[] body) {
        return secret.signMessage(messageId, now.getEpochSecond(), body)
                + findValidPreviousSecret(now)
                        .map(previous -> " " + previous.key().signMessage(messageId, now.getEpochSecond(), body))
                        .orElse("");
    }
}
