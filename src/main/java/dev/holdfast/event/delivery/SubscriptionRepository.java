package dev.holdfast.event.delivery;

import dev.holdfast.platform.jdbc.JdbcSupport;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** The stored subscriptions, and the leases that let one instance at a time deliver for each. */
@Component
public class SubscriptionRepository {
    private final JdbcClient db;
    private final Clock clock;

    SubscriptionRepository(JdbcClient db, Clock clock) {
        this.db = db;
        this.clock = clock;
    }

    /** An existing subscription keeps its position. */
    @Transactional
    public void insertIfAbsent(UUID id, String channel, long afterPosition) {
        executeUpdate("""
                insert into subscriptions (id, channel, delivered_through, due_at) values (?, ?, ?, ?)
                on duplicate key update channel = channel""", id, channel, afterPosition, clock.instant());
    }

    @Transactional
    public void deleteById(UUID id) {
        executeUpdate("delete from subscriptions where id = ?", id);
    }

    /** Clears the failures and the backoff, unless the subscription is leased. */
    @Transactional
    public void resetFailures(UUID id, long notBeforePosition) {
        executeUpdate("""
                update subscriptions
                set delivered_through = greatest(delivered_through, ?), due_at = ?, failures = 0, failed_event_count = 0,
                    failing_since = null, disabled_at = null
                where id = ? and lease is null""", notBeforePosition, clock.instant(), id);
    }

    /** Locks the row, and makes the current or next lease holder load the deliveries again. */
    @Transactional
    public void requestReload(UUID id) {
        executeUpdate(
                "update subscriptions set revision = revision + 1, retry_at = ? where id = ?", clock.instant(), id);
    }

    long countDisabled() {
        return selectSubscriptions("where disabled_at is not null").size();
    }

    public Optional<Subscription> findById(UUID id) {
        return selectSubscriptions("where id = ?", id).stream().findFirst();
    }

    List<Subscription> findEnabled() {
        return selectSubscriptions("where disabled_at is null");
    }

    /** Those with events to deliver, that are neither in backoff nor leased. */
    List<Subscription> findDue() {
        Instant now = clock.instant();
        return selectSubscriptions("""
                where disabled_at is null and due_at <= ?
                and (retry_at <= ? or delivered_through < (select last_position from feed_bounds where id = 1))""", now, now);
    }

    /** Empty if another instance acquired it first. */
    @Transactional
    Optional<Subscription> acquireLease(UUID id, UUID lease, Duration leaseDuration) {
        Instant now = clock.instant();
        int rowCount = executeUpdate(
                "update subscriptions set lease = ?, due_at = ? where id = ? and due_at <= ? and disabled_at is null",
                lease,
                now.plus(leaseDuration),
                id,
                now);
        return rowCount == 1 ? findById(id) : Optional.empty();
    }

    /** Locks the row. Empty if the lease has passed to another instance, or the subscription is deleted. */
    @Transactional
    Optional<Subscription> renewLease(UUID id, UUID lease, Duration leaseDuration) {
        int rowCount = executeUpdate(
                "update subscriptions set due_at = ? where id = ? and lease = ?",
                clock.instant().plus(leaseDuration),
                id,
                lease);
        return rowCount == 1 ? findById(id) : Optional.empty();
    }

    /**
     * Saves nothing if the lease has passed to another instance. A subscription is disabled only with the release, since
     * {@link #resetFailures} cannot enable a leased one.
     */
    @Transactional
    void saveProgress(Subscription subscription, UUID lease, boolean releasesLease) {
        ReceiverHealth health = subscription.health();
        executeUpdate(
                """
                update subscriptions
                set lease = ?, delivered_through = ?, due_at = ?, retry_at = ?, failures = ?, failed_event_count = ?,
                    failing_since = ?, last_success_at = ?, last_error = ?, last_error_at = ?, disabled_at = ?
                where id = ? and lease = ?""",
                releasesLease ? null : lease,
                subscription.deliveredThrough(),
                subscription.dueAt(),
                subscription.retryAt(),
                health.failures(),
                health.failedEventCount(),
                health.failingSince(),
                health.lastSuccessAt(),
                health.lastError(),
                health.lastErrorAt(),
                releasesLease ? health.disabledAt() : null,
                subscription.id(),
                lease);
    }

    private int executeUpdate(String statement, @Nullable Object... values) {
        return db.sql(statement).params(JdbcSupport.toParameters(values)).update();
    }

    private List<Subscription> selectSubscriptions(String where, Object... values) {
        return db.sql("select * from subscriptions " + where)
                .params(JdbcSupport.toParameters(values))
                .query((row, n) -> new Subscription(
                        JdbcSupport.toUuid(row.getBytes("id")),
                        row.getString("channel"),
                        row.getLong("delivered_through"),
                        JdbcSupport.getInstant(row, "due_at"),
                        JdbcSupport.getOptionalInstant(row, "retry_at"),
                        row.getLong("revision"),
                        new ReceiverHealth(
                                row.getInt("failures"),
                                row.getInt("failed_event_count"),
                                JdbcSupport.getOptionalInstant(row, "failing_since"),
                                JdbcSupport.getOptionalInstant(row, "last_success_at"),
                                row.getString("last_error"),
                                JdbcSupport.getOptionalInstant(row, "last_error_at"),
                                JdbcSupport.getOptionalInstant(row, "disabled_at"))))
                .list();
    }
}
