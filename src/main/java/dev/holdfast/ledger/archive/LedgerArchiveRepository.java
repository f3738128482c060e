package dev.holdfast.ledger.archive;

import static dev.holdfast.ledger.LedgerTable.ARCHIVE;
import static dev.holdfast.ledger.LedgerTable.DETACHED;
import static dev.holdfast.ledger.LedgerTable.LIVE;

import dev.holdfast.ledger.LedgerBalanceRepository;
import dev.holdfast.ledger.LedgerEntryRow;
import dev.holdfast.ledger.StockKey;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.MaintenanceExecutor;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Moves entries between tables in small transactions. After each, the carry-forward balances are the sum of the
 * archive, and no archived id is above the horizon. So any step can be the last, and any can be repeated.
 */
final class LedgerArchiveRepository {
    private final JdbcTemplate db;
    private final TransactionTemplate transaction;

    LedgerArchiveRepository(MaintenanceExecutor.Session session) {
        this.db = session.db();
        this.transaction = session.transaction();
    }

    /** Starts at the oldest live entry and not at the horizon, to find those that a slow clock wrote below it. */
    void copyEntriesBefore(Instant end) {
        LIVE.forEachChunk(db, end, entries -> {
            Map<UUID, LedgerEntryRow> copies = ARCHIVE.findCopies(db, entries);
            List<LedgerEntryRow> newEntries = entries.stream()
                    .filter(entry -> !copies.containsKey(entry.id()))
                    .toList();
            if (newEntries.isEmpty()) {
                verifyCopies(entries, copies);
                return;
            }
            transaction.executeWithoutResult(status -> {
                ARCHIVE.insertEntries(db, newEntries);
                verifyCopies(entries, ARCHIVE.findCopies(db, entries));
                carryBalancesForward(newEntries);
            });
        });
    }

    /** For a table whose partitions cannot be detached. */
    void deleteCopiedEntriesBefore(Instant end) {
        LIVE.forEachChunk(db, end, entries -> {
            Map<UUID, LedgerEntryRow> copies = ARCHIVE.findCopies(db, entries);
            List<LedgerEntryRow> copied = entries.stream()
                    .filter(entry -> entry.equals(copies.get(entry.id())))
                    .toList();
            transaction.executeWithoutResult(status -> LIVE.deleteEntries(db, copied));
        });
    }

    /** Returns detached entries to the live table, except those with an exact copy. The rest can then be discarded. */
    void restoreUncopiedEntries() {
        DETACHED.forEachChunk(db, null, entries -> {
            List<LedgerEntryRow> uncopied = findEntriesWithoutExactCopy(entries, ARCHIVE.findCopies(db, entries));
            if (!uncopied.isEmpty()) {
                transaction.executeWithoutResult(status -> {
                    LIVE.insertEntries(db, uncopied);
                    DETACHED.deleteEntries(db, uncopied);
                });
            }
        });
    }

    private void carryBalancesForward(List<LedgerEntryRow> entries) {
        Map<StockKey, LedgerBalanceRepository.Checkpoint> sums = new TreeMap<>();
        entries.stream()
                .map(LedgerEntryRow::posting)
                .forEach(posting -> sums.merge(
                        new StockKey(posting.productId(), posting.location()),
                        new LedgerBalanceRepository.Checkpoint(posting.stockVersion(), posting.quantity()),
                        (a, b) -> new LedgerBalanceRepository.Checkpoint(
                                Math.max(a.stockVersion(), b.stockVersion()),
                                Math.addExact(a.balance(), b.balance()))));
        JdbcSupport.executeBatch(
                db,
                "insert into ledger_balances values (?, ?, ?, ?) on duplicate key update"
                        + " stock_version = greatest(stock_version, values(stock_version)), balance = balance + values(balance)",
                sums.entrySet().stream()
                        .map(sum -> JdbcSupport.toParameters(
                                sum.getKey().productId(),
                                sum.getKey().location(),
                                sum.getValue().stockVersion(),
                                sum.getValue().balance()))
                        .toList());
        UUID last = entries.get(entries.size() - 1).id();
        db.update(
                "update ledger_horizon set last_entry = ? where last_entry < ?", JdbcSupport.toParameters(last, last));
    }

    private static void verifyCopies(List<LedgerEntryRow> entries, Map<UUID, LedgerEntryRow> copies) {
        List<LedgerEntryRow> mismatches = findEntriesWithoutExactCopy(entries, copies);
        if (!mismatches.isEmpty()) {
            throw new IllegalStateException(
                    "Ledger entry " + mismatches.get(0).id() + " differs from its copy in the archive");
        }
    }

    private static List<LedgerEntryRow> findEntriesWithoutExactCopy(
            List<LedgerEntryRow> entries, Map<UUID, LedgerEntryRow> copies) {
        return entries.stream()
                .filter(entry -> !entry.equals(copies.get(entry.id())))
                .toList();
    }
}
