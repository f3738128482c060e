package dev.holdfast.event.feed;

import static java.util.Objects.requireNonNull;

import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.SqlErrorCategory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Gives outbox rows their positions once they have committed, so that a slow transaction lands after what readers have
 * seen, never behind it. Every instance runs this, and the feed's lock serializes them.
 */
@Component
public class OutboxSequencer {
    private static final Logger log = LoggerFactory.getLogger(OutboxSequencer.class);
    private static final int BATCH_SIZE = 1_000;
    private static final int MAX_BATCHES_PER_RUN = 10;

    private record UnsequencedRow(long id, int eventCount, Instant createdAt) {}

    private final JdbcTemplate db;
    private final TransactionTemplate transaction;
    private final EventFeedRepository feed;

    /** Readers wait here rather than in the database, where each would hold a connection. */
    private final ReentrantLock localLock = new ReentrantLock();

    OutboxSequencer(JdbcTemplate db, TransactionTemplate transaction, EventFeedRepository feed) {
        this.db = db;
        this.transaction = transaction;
        this.feed = feed;
    }

    /** Puts what has committed so far into the feed, unless a stuck instance or a backlog would make that slow. */
    @Scheduled(fixedDelay = 200)
    @OperationName("Sequencer.catchUp")
    public void sequenceCommittedEvents() {
        try {
            if (localLock.tryLock(1, TimeUnit.SECONDS)) {
                try {
                    sequenceWaitingRows();
                } finally {
                    localLock.unlock();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** When the oldest event that has no position yet happened. */
    public Optional<Instant> findOldestUnsequencedTime() {
        return findUnsequencedRows(1).stream().map(UnsequencedRow::createdAt).findFirst();
    }

    private void sequenceWaitingRows() {
        try {
            // Reading first avoids a write transaction when idle.
            boolean hasMore = findOldestUnsequencedTime().isPresent();
            for (int batchIndex = 0; hasMore && batchIndex < MAX_BATCHES_PER_RUN; batchIndex++) {
                hasMore = requireNonNull(transaction.execute(status -> sequenceBatch())) == BATCH_SIZE;
            }
        } catch (DataAccessException | TransactionException e) {
            if (SqlErrorCategory.of(e) == SqlErrorCategory.OTHER) {
                throw e;
            }
            log.debug("Events wait for the next round", e);
        }
    }

    /**
     * Of two changes to one order or product, the first commits before the second takes its id. So a read that sees the
     * second sees the first, and the order of ids is theirs.
     */
    private int sequenceBatch() {
        long position = feed.lockBounds().lastPosition();
        List<@Nullable Object[]> positionUpdates = new ArrayList<>();
        for (UnsequencedRow row : findUnsequencedRows(BATCH_SIZE)) {
            position += row.eventCount();
            positionUpdates.add(JdbcSupport.toParameters(position, row.id()));
        }
        // One row at a time, by its key: a range could run into a row that a sale has yet to commit.
        JdbcSupport.executeBatch(db, "update outbox set last_position = ? where id = ?", positionUpdates);
        db.update("update feed_bounds set last_position = ? where id = 1", position);
        return positionUpdates.size();
    }

    private List<UnsequencedRow> findUnsequencedRows(int limit) {
        return db.query(
                "select id, event_count, created_at from outbox where last_position = 0 order by last_position, id limit ?",
                (row, n) -> new UnsequencedRow(
                        row.getLong("id"), row.getInt("event_count"), JdbcSupport.getInstant(row, "created_at")),
                limit);
    }
}
