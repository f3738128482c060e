package dev.holdfast.ledger;

import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.WhereClauseBuilder;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Where an entry can be. It is never both live and detached, but can be either and archived. */
public enum LedgerTable {
    LIVE("ledger"),
    DETACHED("ledger_detached"),
    ARCHIVE("ledger_archive");

    private static final int CHUNK_SIZE = 1_000;

    public final String tableName;

    LedgerTable(String table) {
        this.tableName = table;
    }

    String getSelectClause() {
        return "select " + LedgerEntryRow.COLUMNS + " from " + tableName;
    }

    public void insertEntries(JdbcTemplate db, List<LedgerEntryRow> entries) {
        JdbcSupport.executeBatch(
                db,
                "insert into " + tableName + " (" + LedgerEntryRow.COLUMNS + ") values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                entries.stream().map(LedgerEntryRow::toColumnValues).toList());
    }

    public void deleteEntries(JdbcTemplate db, List<LedgerEntryRow> entries) {
        db.update(
                "delete from " + tableName + " where id in (" + JdbcSupport.createPlaceholders(entries.size()) + ")",
                JdbcSupport.toParameters(getIds(entries).toArray()));
    }

    /** What this table holds under the ids of these entries. */
    public Map<UUID, LedgerEntryRow> findCopies(JdbcTemplate db, List<LedgerEntryRow> entries) {
        Map<UUID, LedgerEntryRow> copies = new HashMap<>();
        JdbcSupport.selectIn(db, getSelectClause() + " where id in (%s)", getIds(entries), row -> {
            LedgerEntryRow copy = LedgerEntryRow.from(row);
            copies.put(copy.id(), copy);
        });
        return copies;
    }

    /** Passes the entries to {@code action} in ordered chunks, only those older than {@code before} if it is set. */
    public void forEachChunk(JdbcTemplate db, @Nullable Instant before, Consumer<List<LedgerEntryRow>> action) {
        UUID after = null;
        while (true) {
            List<LedgerEntryRow> chunk = new WhereClauseBuilder()
                    .and("id > ?", after)
                    .andCreatedBetween("id", null, before)
                    .select(JdbcClient.create(db), getSelectClause(), "id", CHUNK_SIZE)
                    .query((row, n) -> LedgerEntryRow.from(row))
                    .list();
            if (chunk.isEmpty()) {
                return;
            }
            action.accept(chunk);
            after = chunk.get(chunk.size() - 1).id();
        }
    }

    private static List<UUID> getIds(List<LedgerEntryRow> entries) {
        return entries.stream().map(LedgerEntryRow::id).toList();
    }
}
