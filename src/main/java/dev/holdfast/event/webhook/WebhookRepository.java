package dev.holdfast.event.webhook;

import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.WhereClauseBuilder;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The stored webhooks. A row is deleted with its subscription. */
@Component
class WebhookRepository {
    private final JdbcClient db;

    WebhookRepository(JdbcClient db) {
        this.db = db;
    }

    void insert(Webhook webhook) {
        List<String> types = webhook.types();
        db.sql("insert into webhooks (id, url, types, secret, created_at) values (?, ?, ?, ?, ?)")
                .params(JdbcSupport.toParameters(
                        webhook.id(),
                        webhook.url(),
                        types == null ? null : String.join(",", types),
                        webhook.secret().getBytes(),
                        webhook.createdAt()))
                .update();
    }

    /** The current secret becomes the previous one. */
    void rotateSecret(UUID id, WebhookSigningKey secret, Instant previousExpiresAt) {
        // MySQL assigns from left to right, so previous_secret must precede secret.
        db.sql("update webhooks set previous_secret = secret, previous_secret_expires_at = ?, secret = ? where id = ?")
                .params(JdbcSupport.toParameters(previousExpiresAt, secret.getBytes(), id))
                .update();
    }

    Optional<Webhook> findById(UUID id) {
        return selectWebhooks(new WhereClauseBuilder().and("id = ?", id), 1).stream()
                .findFirst();
    }

    List<Webhook> findAfter(@Nullable UUID id, int limit) {
        return selectWebhooks(new WhereClauseBuilder().and("id > ?", id), limit);
    }

    private List<Webhook> selectWebhooks(WhereClauseBuilder where, int limit) {
        return where.select(db, "select * from webhooks", "id", limit)
                .query((row, n) -> {
                    String types = row.getString("types");
                    byte[] previousSecret = row.getBytes("previous_secret");
                    return new Webhook(
                            JdbcSupport.toUuid(row.getBytes("id")),
                            row.getString("url"),
                            types == null ? null : List.of(types.split(",", -1)),
                            new WebhookSigningKey(row.getBytes("secret")),
                            previousSecret == null
                                    ? null
                                    : new Webhook.PreviousSecret(
                                            new WebhookSigningKey(previousSecret),
                                            JdbcSupport.getInstant(row, "previous_secret_expires_at")),
                            JdbcSupport.getInstant(row, "created_at"));
                })
                .list();
    }
}
