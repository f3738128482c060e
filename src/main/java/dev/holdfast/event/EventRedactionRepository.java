package dev.holdfast.event;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Edits the {@code data} of stored events, for erasure. Nothing else ever changes an event. */
@Component
public class EventRedactionRepository {
    /** The data has no index, so each statement scans a bounded range of ids. */
    private static final int IDS_PER_SCAN = 500;

    private static final Pattern ESCAPABLE_CHARACTERS = Pattern.compile("[^\\w@.:-]+");

    private final JdbcTemplate db;
    private final TransactionTemplate transaction;
    private final JsonMapper json;

    EventRedactionRepository(JdbcTemplate db, TransactionTemplate transaction, JsonMapper json) {
        this.db = db;
        this.transaction = transaction;
        this.json = json;
    }

    /** Passes the data of each event whose {@code field} is {@code value} to {@code redaction}, which edits it in place. */
    public void redactEvents(String field, String value, Consumer<ObjectNode> redaction) {
        // JSON has several spellings for other characters, so the server filters by a part that has one.
        String fragment = ESCAPABLE_CHARACTERS
                .splitAsStream(value)
                .max(Comparator.comparingInt(String::length))
                .orElse("");
        Consumer<JsonNode> redactIfMatching = event -> {
            if (event.get("data") instanceof ObjectNode data
                    && value.equals(data.path(field).stringValue(null))) {
                redaction.accept(data);
            }
        };
        long firstId = requireNonNull(db.queryForObject("select coalesce(min(id), 0) from outbox", Long.class));
        long lastId = requireNonNull(db.queryForObject("select coalesce(max(id), 0) from outbox", Long.class));
        for (long start = firstId; start <= lastId; start += IDS_PER_SCAN) {
            db.queryForList(
                            "select id from outbox where id >= ? and id < ? and locate(?, events) > 0",
                            Long.class,
                            start,
                            start + IDS_PER_SCAN,
                            fragment)
                    .forEach(id ->
                            transaction.executeWithoutResult(_ -> redactRow(requireNonNull(id), redactIfMatching)));
        }
    }

    /** Locks the row, because it may hold the events of another customer who is being erased. */
    private void redactRow(long id, Consumer<JsonNode> redaction) {
        for (JsonNode stored : db.query(
                "select events from outbox where id = ? for update", (row, _) -> json.readTree(row.getBytes(1)), id)) {
            JsonNode events = stored.deepCopy();
            events.forEach(redaction);
            if (!events.equals(stored)) {
                db.update("update outbox set events = ? where id = ?", json.writeValueAsBytes(events), id);
            }
        }
    }
}
