package dev.holdfast.event.feed;

import static java.util.Objects.requireNonNull;

import dev.holdfast.event.OutboxRepository;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.TransactionLock;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The outbox rows that have their positions, as one list of events without gaps. */
@Component
public class EventFeedRepository {

    private static final int PRUNE_BATCH_SIZE = 200;

    private record StoredEvent(String type, String key, JsonNode data) {}

    private record OutboxRow(long id, long lastPosition, Instant createdAt) {}

    private final JdbcTemplate db;
    private final JsonMapper json;

    EventFeedRepository(JdbcTemplate db, JsonMapper json) {
        this.db = db;
        this.json = json;
    }

    public FeedBounds getBounds() {
        return requireNonNull(db.queryForObject(
                "select pruned_through, last_position from feed_bounds where id = 1",
                (row, n) -> new FeedBounds(row.getLong(1), row.getLong(2))));
    }

    /** Locks the bounds until the caller commits. No sale ever takes this lock. */
    @Transactional(propagation = Propagation.MANDATORY)
    public FeedBounds lockBounds() {
        TransactionLock.EVENT_FEED.acquire(db);
        return getBounds();
    }

    /** Oldest first. Pruned events are left out, so a caller checks the bounds afterwards. */
    public List<FeedEvent> findEventsAfter(long position, int limit) {
        long end = position + limit;
        return db
                .query("""
                        select last_position, created_at, events from outbox
                        where last_position > ? and last_position < ? and last_position - event_count < ?
                        order by last_position""", (row, n) -> mapEvents(row), position, end + OutboxRepository.MAX_EVENTS_PER_ROW, end)
                .stream()
                .flatMap(List::stream)
                .filter(event -> event.position() > position && event.position() <= end)
                .toList();
    }

    /** When the first event that is kept from this position on happened. */
    public Optional<Instant> findEventTime(long position) {
        return findRowsFrom(position, 1).stream().map(OutboxRow::createdAt).findFirst();
    }

    /** Deletes some of the oldest events, up to a time and a position, and returns whether there were any. */
    @Transactional(propagation = Propagation.MANDATORY)
    public boolean deleteOldestEvents(Instant before, long through) {
        // Times do not follow positions exactly, and a gap must never open in the middle.
        List<OutboxRow> expiredRows = findRowsFrom(lockBounds().prunedThrough() + 1, PRUNE_BATCH_SIZE).stream()
                .takeWhile(row -> row.createdAt().isBefore(before) && row.lastPosition() <= through)
                .toList();
        if (expiredRows.isEmpty()) {
            return false;
        }
        JdbcSupport.executeBatch(
                db,
                "delete from outbox where id = ?",
                expiredRows.stream()
                        .map(row -> JdbcSupport.toParameters(row.id()))
                        .toList());
        db.update(
                "update feed_bounds set pruned_through = ? where id = 1",
                expiredRows.get(expiredRows.size() - 1).lastPosition());
        return true;
    }

    private List<OutboxRow> findRowsFrom(long position, int limit) {
        return db.query(
                "select id, last_position, created_at from outbox where last_position >= ? order by last_position limit ?",
                (row, n) -> new OutboxRow(
                        row.getLong("id"), row.getLong("last_position"), JdbcSupport.getInstant(row, "created_at")),
                position,
                limit);
    }

    private List<FeedEvent> mapEvents(ResultSet row) throws SQLException {
        StoredEvent[] stored = json.readValue(row.getBytes("events"), StoredEvent[].class);
        Instant at = JdbcSupport.getInstant(row, "created_at");
        long position = row.getLong("last_position") - stored.length;
        List<FeedEvent> events = new ArrayList<>();
        for (StoredEvent event : stored) {
            events.add(new FeedEvent(++position, event.type(), event.key(), at, event.data()));
        }
        return events;
    }
}
