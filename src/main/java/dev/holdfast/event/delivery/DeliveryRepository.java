package dev.holdfast.event.delivery;

import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.WhereClauseBuilder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** The stored pending and failed deliveries. A transaction that schedules them first updates their subscription's row. */
@Component
public class DeliveryRepository {
    private static final int PRUNE_BATCH_SIZE = 1_000;

    private final JdbcClient db;
    private final JdbcTemplate batches;

    DeliveryRepository(JdbcClient db, JdbcTemplate batches) {
        this.db = db;
        this.batches = batches;
    }

    /** Newest first. */
    public List<Delivery> findFailedBefore(UUID subscriptionId, @Nullable Long position, int limit) {
        return selectDeliveries(
                filterFailed(subscriptionId).and("event_position < ?", position), "event_position desc", limit);
    }

    public Optional<Delivery> findFailed(UUID subscriptionId, long position) {
        return selectDeliveries(filterFailed(subscriptionId).and("event_position = ?", position), "event_position", 1)
                .stream()
                .findFirst();
    }

    /** Of all subscriptions if {@code subscriptionId} is null. */
    public long countFailed(@Nullable UUID subscriptionId) {
        return filterFailed(subscriptionId).countRows(db, "deliveries");
    }

    public long countPending(UUID subscriptionId, long throughPosition) {
        return filterPending(subscriptionId)
                .and("event_position <= ?", throughPosition)
                .countRows(db, "deliveries");
    }

    public void schedule(UUID subscriptionId, long position, Instant dueAt) {
        executeUpdate(
                "update deliveries set due_at = ? where subscription_id = ? and event_position = ?",
                dueAt,
                subscriptionId,
                position);
    }

    public void endBackoffs(UUID subscriptionId, Instant now) {
        executeUpdate(
                "update deliveries set due_at = ? where subscription_id = ? and due_at > ?", now, subscriptionId, now);
    }

    public void deleteThrough(UUID subscriptionId, long position) {
        executeUpdate(
                "delete from deliveries where subscription_id = ? and event_position <= ?", subscriptionId, position);
    }

    /** Oldest first. */
    List<Delivery> findPending(UUID subscriptionId) {
        return selectDeliveries(filterPending(subscriptionId), "event_position", Integer.MAX_VALUE);
    }

    /** The position up to which no event is pending. */
    long getCompletedThrough(Subscription subscription) {
        return findFirstPosition(filterPending(subscription.id()))
                .map(position -> Math.min(position - 1, subscription.deliveredThrough()))
                .orElse(subscription.deliveredThrough());
    }

    Optional<Long> findFirstFailedPosition() {
        return findFirstPosition(filterFailed(null));
    }

    void saveAll(UUID subscriptionId, Collection<Delivery> deliveries) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Delivery delivery : deliveries) {
            rows.add(JdbcSupport.toParameters(
                    subscriptionId,
                    delivery.position(),
                    delivery.eventId(),
                    delivery.eventType(),
                    delivery.eventKey(),
                    delivery.attempts(),
                    delivery.dueAt(),
                    delivery.lastError(),
                    delivery.lastErrorAt(),
                    delivery.failedAt()));
        }
        JdbcSupport.executeBatch(batches, """
                insert into deliveries (subscription_id, event_position, event_id, event_type, event_key, attempts, due_at,
                    last_error, last_error_at, failed_at)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                on duplicate key update attempts = values(attempts), due_at = values(due_at), last_error = values(last_error),
                    last_error_at = values(last_error_at), failed_at = values(failed_at)""", rows);
    }

    void deleteAll(UUID subscriptionId, Collection<Long> positions) {
        if (!positions.isEmpty()) {
            executeUpdate(
                    "delete from deliveries where subscription_id = ? and event_position in ("
                            + JdbcSupport.joinIds(positions) + ")",
                    subscriptionId);
        }
    }

    boolean hasFailedBefore(Instant cutoff) {
        return findFirstPosition(new WhereClauseBuilder().and("failed_at < ?", cutoff))
                .isPresent();
    }

    /** Deletes one batch. */
    @Transactional
    void deleteFailedBefore(Instant cutoff) {
        executeUpdate("delete from deliveries where failed_at < ? limit " + PRUNE_BATCH_SIZE, cutoff);
    }

    private static WhereClauseBuilder filterFailed(@Nullable UUID subscriptionId) {
        return new WhereClauseBuilder()
                .and("subscription_id = ?", subscriptionId)
                .and("failed_at is not null");
    }

    private static WhereClauseBuilder filterPending(UUID subscriptionId) {
        return new WhereClauseBuilder()
                .and("subscription_id = ?", subscriptionId)
                .and("due_at is not null");
    }

    private void executeUpdate(String statement, Object... values) {
        db.sql(statement).params(JdbcSupport.toParameters(values)).update();
    }

    private Optional<Long> findFirstPosition(WhereClauseBuilder where) {
        return where.select(db, "select event_position from deliveries", "event_position", 1)
                .query(Long.class)
                .optional();
    }

    private List<Delivery> selectDeliveries(WhereClauseBuilder where, String orderBy, int limit) {
        return where.select(db, "select * from deliveries", orderBy, limit)
                .query((row, _) -> new Delivery(
                        row.getLong("event_position"),
                        row.getString("event_id"),
                        row.getString("event_type"),
                        row.getString("event_key"),
                        row.getInt("attempts"),
                        JdbcSupport.getOptionalInstant(row, "due_at"),
                        row.getString("last_error"),
                        JdbcSupport.getOptionalInstant(row, "last_error_at"),
                        JdbcSupport.getOptionalInstant(row, "failed_at")))
                .list();
    }
}
