package dev.holdfast.ledger.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.ledger.LedgerEntryView;
import dev.holdfast.ledger.LedgerRepository;
import dev.holdfast.platform.jdbc.MonthlyPartitionRepository;
import dev.holdfast.platform.web.CursorPageRequest;
import dev.holdfast.support.EnabledIfServersAvailable;
import dev.holdfast.support.TestProduct;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.transaction.support.TransactionTemplate;

@EnabledIfServersAvailable
class LedgerPartitionTest extends AbstractLedgerRetentionTest {
    @Test
    void thisMonthAndTheNextThreeHavePartitions() {
        advanceMonths(1);

        runMaintenance();

        assertThat(listPartitionMonths())
                .isEqualTo(IntStream.rangeClosed(0, 3)
                        .mapToObj(getCurrentMonth()::plusMonths)
                        .toList());
    }

    @Test
    void missedRunsBlockNoWriteAndNoEntryIsCopiedUnderTheLock() {
        advanceMonths(4);
        receiveAt(clock.instant(), 1_100);
        assertThat(countEntriesIn("ledger partition (future)")).isEqualTo(1_100);
        var copied = new ArrayList<Long>();

        runMaintenance((sql, session) -> {
            if (sql.contains("reorganize")) {
                copied.add(session.queryForObject("select count(*) from ledger partition (future)", Long.class));
            }
        });

        assertThat(copied).containsExactly(0L);
        assertThat(countEntriesIn(
                        "ledger partition (p" + getCurrentMonth().toString().replace("-", "") + ")"))
                .isEqualTo(1_100);
        assertLedgerIsConsistent();
    }

    @Test
    void maintenanceYieldsToASnapshotWithoutBlockingSales() {
        TestProduct cup = shop.createProduct(1_000_000);
        advanceMonths(1);
        List<YearMonth> before = listPartitionMonths();
        var snapshot = new TransactionTemplate(transactions);
        snapshot.setIsolationLevel(vendor.getSnapshotIsolation());

        snapshot.executeWithoutResult(status -> {
            // As in reconciliation, the snapshot starts at another table.
            getStockVersion();
            var run = CompletableFuture.runAsync(this::runMaintenance);
            do {
                shop.placeOrder(cup.withQuantity(1));
            } while (!run.isDone());

            assertThatThrownBy(run::join).hasCauseInstanceOf(CannotAcquireLockException.class);
            assertThat(balances.sumAllEntries(List.of(product.id())).values()).containsExactly(1L);
        });

        assertThat(listPartitionMonths()).isEqualTo(before);
        runMaintenance();
        assertAllArchived();
    }

    @Test
    void anInstanceWhoseClockIsAheadOfTheServersArchivesNothing() {
        advanceMonths(1);
        List<YearMonth> before = listPartitionMonths();

        maintenanceJob.runScheduled();

        assertThat(listPartitionMonths()).isEqualTo(before);
        assertThat(countEntriesIn("ledger_archive")).isZero();
    }

    @Test
    void aLatePageReadsNoMoreRowsThanItShows() {
        receiveAt(clock.instant(), 1_500);
        advanceMonths(1);
        runMaintenance();
        receiveAt(clock.instant(), 1_500);
        List<LedgerEntryView> entries = listProductEntries();

        for (var filter : List.of(
                new LedgerRepository.Filter(null, null, null, null, null),
                new LedgerRepository.Filter(product.id(), null, null, null, null),
                new LedgerRepository.Filter(null, ORDER, null, null, null),
                new LedgerRepository.Filter(null, null, "main", entries.get(0).at(), null))) {
            for (int position : List.of(0, 1_000, 2_500)) {
                transaction.executeWithoutResult(status -> {
                    long before = countRowsRead();
                    ledger.listEntries(
                            filter,
                            new CursorPageRequest(
                                    10L, entries.get(position).id().toString()));
                    assertThat(countRowsRead() - before)
                            .as("%s after %d", filter, position)
                            .isBetween(10L, 100L);
                });
            }
        }
    }

    @Test
    void theArchiveIsCompressed() {
        assertThat(db.queryForObject(
                        "select row_format from information_schema.tables where table_schema = database() and table_name = 'ledger_archive'",
                        String.class))
                .isEqualTo("Compressed");
    }

    private long countRowsRead() {
        return sum(db.query(
                "show session status where variable_name in ('Handler_read_next', 'Handler_read_key')",
                (row, n) -> row.getLong(2)));
    }

    private List<YearMonth> listPartitionMonths() {
        return new MonthlyPartitionRepository(db, "ledger", "ledger_detached").listMonths();
    }
}
