package dev.holdfast.event;

import static java.util.stream.Gatherers.windowFixed;

import dev.holdfast.platform.jdbc.JdbcSupport;
import java.time.Clock;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import tools.jackson.databind.json.JsonMapper;

/** Stores events in the transaction of their change, so that both commit or neither does. */
@Component
public class OutboxRepository {
    public static final int MAX_EVENTS_PER_ROW = 500;

    private final JdbcTemplate db;
    private final JsonMapper json;
    private final Clock clock;

    OutboxRepository(JdbcTemplate db, JsonMapper json, Clock clock) {
        this.db = db;
        this.json = json;
        this.clock = clock;
    }

    /**
     * Call it once the rows that the events are about are locked. Row ids then follow commit order for any one order or
     * product. A whole batch's events share a row, which is what makes them cheap.
     */
    public void publishEvents(List<Event> events) {
        if (!TransactionSynchronizationManager.isActualTransactionActive()) {
            throw new IllegalStateException("Events must commit with their change");
        }
        for (List<Event> chunk :
                events.stream().gather(windowFixed(MAX_EVENTS_PER_ROW)).toList()) {
            db.update(
                    "insert into outbox (created_at, event_count, events) values (?, ?, ?)",
                    JdbcSupport.toParameters(clock.instant(), chunk.size(), json.writeValueAsBytes(chunk)));
        }
    }
}
