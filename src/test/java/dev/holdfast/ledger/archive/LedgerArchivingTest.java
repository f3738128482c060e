package dev.holdfast.ledger.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.holdfast.ledger.LedgerRepository;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.TestProduct;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.jdbc.core.JdbcTemplate;

class LedgerArchivingTest extends AbstractLedgerRetentionTest {
    @Test
    void nothingIsArchivedWithoutARetentionPeriod() {
        advanceMonths(1);

        runExclusively(session -> new LedgerMaintenanceJob(maintenance, vendor, new LedgerProperties(null), clock)
                .maintainLedger(session, clock.instant()));

        assertThat(countEntriesIn("ledger")).isOne();
        assertThat(countEntriesIn("ledger_archive")).isZero();
    }

    @Test
    void aMonthIsKeptUntilAllOfItIsOlderThanTheRetentionPeriod() {
        var settings = new LedgerProperties(Duration.ofDays(30));

        assertThat(settings.getFirstRetainedMonth(Instant.parse("2030-03-02T23:59:59.999Z")))
                .contains(YearMonth.of(2030, 1));
        assertThat(settings.getFirstRetainedMonth(Instant.parse("2030-03-03T00:00:00Z")))
                .contains(YearMonth.of(2030, 2));
    }

    @Test
    void minutesMistakenForMonthsAreRejected() {
        assertThatThrownBy(() -> new LedgerProperties(Duration.ofMinutes(12)))
                .hasMessageContaining("HOLDFAST_LEDGER_RETENTION");
    }

    @Test
    void everyFilterShowsTheSameEntriesAfterArchiving() {
        Instant boundary =
                getCurrentMonth().plusMonths(1).atDay(1).atStartOfDay().toInstant(ZoneOffset.UTC);
        receiveAt(boundary.minusMillis(1), 5);
        receiveAt(boundary, 5);
        var filters = List.of(
                new LedgerRepository.Filter(product.id(), null, null, null, null),
                new LedgerRepository.Filter(product.id(), ORDER, "main", null, null),
                new LedgerRepository.Filter(null, ORDER, null, boundary.minusMillis(1), boundary),
                new LedgerRepository.Filter(null, null, "main", boundary.minusMillis(1), boundary.plusMillis(1)));
        var before = filters.stream().map(filter -> listEntries(filter, 500)).toList();
        assertThat(before).extracting(List::size).containsExactly(11, 10, 5, 10);
        advanceMonths(1);

        runMaintenance();

        assertThat(countEntriesIn("ledger")).isEqualTo(5);
        assertThat(countEntriesIn("ledger_archive")).isEqualTo(6);
        assertThat(filters.stream().map(filter -> listEntries(filter, 4)).toList())
                .isEqualTo(before);
        assertLedgerIsConsistent();
    }

    @Test
    void aRunKilledAtAnyStepLosesNothingAndTheNextFinishesIt() {
        var killedAt = new ArrayList<String>();
        for (int step = 0; step == killedAt.size(); step++) {
            receiveAt(clock.instant(), 2);
            // The entry is written to the catch-all partition, which the run must then empty and refill.
            receiveAt(clock.instant().plus(Duration.ofDays(36_500)), 1);
            advanceMonths(1);
            var remainingSteps = new AtomicInteger(step);

            Throwable failure = catchThrowable(() -> runMaintenance((sql, session) -> {
                if (!sql.startsWith("set") && remainingSteps.getAndDecrement() == 0) {
                    killedAt.add(sql);
                    throw abortSession(session);
                }
            }));

            assertThat(failure != null).as("died: %s", failure).isEqualTo(killedAt.size() > step);
            assertLedgerIsConsistent();
            runMaintenance();
            assertLedgerIsConsistent();
            assertThat(countEntriesIn("ledger")).isEqualTo(step + 1);
            assertThat(countEntriesIn("ledger_detached")).isZero();
        }
        assertThat(String.join("\n", killedAt))
                .contains("into ledger_archive", "into ledger_balances", "ledger_horizon", "delete from")
                .contains(
                        vendor.isEmbedded()
                                ? List.of("delete from ledger ")
                                : List.of("exchange", "reorganize", "drop", "truncate"));
    }

    @Test
    void aMonthThatIsHalfCopiedIsCountedOnce() {
        receiveAt(clock.instant(), 1_200);
        advanceMonths(1);
        var chunks = new AtomicInteger();

        assertThatThrownBy(() -> runMaintenance((sql, session) -> {
                    if (sql.contains("ledger_horizon") && chunks.incrementAndGet() == 2) {
                        throw abortSession(session);
                    }
                }))
                .isInstanceOf(RuntimeException.class);

        assertThat(countEntriesIn("ledger_archive")).isBetween(1L, 1_000L);
        assertLedgerIsConsistent();
        runMaintenance();
        assertAllArchived();
    }

    @Test
    void anEntryFromAClockFarBehindCountsAtOnceAndIsArchivedLater() {
        advanceMonths(1);
        runMaintenance();

        receiveAt(Instant.EPOCH, 1);

        assertLedgerIsConsistent();
        advanceMonths(1);
        runMaintenance();
        assertAllArchived();
    }

    @Test
    void anEntryThatArrivesBetweenTheCopyAndTheDropSurvives() {
        Instant startTime = clock.instant();
        advanceMonths(1);

        runMaintenance((sql, session) -> {
            if (sql.contains("ledger_horizon") && writtenQuantities.size() == 1) {
                CompletableFuture.runAsync(() -> receiveAt(startTime.minusSeconds(60), 1))
                        .join();
            }
        });

        assertThat(countEntriesIn("ledger")).isOne();
        assertThat(countEntriesIn("ledger_archive")).isOne();
        assertLedgerIsConsistent();
    }

    @Test
    void aMonthWhoseCopyDiffersIsNeitherSummedNorDropped() {
        advanceMonths(1);
        transaction.executeWithoutResult(status -> {
            receiveAt(clock.instant().minus(Duration.ofDays(3)), 1);
            db.update(
                    "insert into ledger_archive select * from ledger where product_id = ? and quantity = 2",
                    product.id());
            db.update("update ledger_archive set note = 'damaged' where product_id = ?", product.id());
        });
        try {
            assertThatThrownBy(this::runMaintenance).hasMessageContaining("differs from its copy");

            assertThat(countEntriesIn("ledger")).isEqualTo(2);
            assertThat(countEntriesIn("ledger_balances")).isZero();
        } finally {
            transaction.executeWithoutResult(
                    status -> db.update("delete from ledger_archive where product_id = ?", product.id()));
        }
        runMaintenance();
        assertAllArchived();
    }

    @Test
    void aLostStockRowIsRebuiltFromTheCarriedBalance() {
        receiveAt(clock.instant(), 3);
        advanceMonths(1);
        runMaintenance();
        transaction.executeWithoutResult(
                status -> db.update("delete from inventory where product_id = ?", product.id()));

        admin.post("/admin/reconciliations", Map.of("repair", true)).expectStatus(200);

        shop.assertStock(product, 10, 0, 0);
        receiveAt(clock.instant(), 1);
        assertLedgerIsConsistent();
    }

    @Test
    void twoRunsConcurrentWithSalesAndReadsCountEveryEntryOnce() {
        TestProduct cup = shop.createProduct(1_000_000);
        receiveAt(clock.instant(), 1_500);
        advanceMonths(2);
        var running = new CountDownLatch(2);

        List<Integer> rounds = ConcurrentRunner.runConcurrently(4, task -> {
            int completedCount = 0;
            if (task < 2) {
                try {
                    await().pollInSameThread()
                            .atMost(Duration.ofMinutes(2))
                            .ignoreException(CannotAcquireLockException.class)
                            .until(() -> maintenance.runExclusively(
                                    session -> maintenanceJob.maintainLedger(session, clock.instant())));
                } finally {
                    running.countDown();
                }
                return completedCount;
            }
            do {
                if (task == 2) {
                    shop.placePaidOrder(cup.withQuantity(1));
                } else {
                    assertLedgerIsConsistent();
                }
                completedCount++;
            } while (running.getCount() > 0);
            return completedCount;
        });

        assertAllArchived();
        shop.assertStock(cup, 1_000_000 - rounds.get(2), 0, rounds.get(2));
    }

    /** On a database server, terminates the connection first so that no cleanup can run. */
    private RuntimeException abortSession(JdbcTemplate session) {
        if (!vendor.isEmbedded()) {
            session.execute((Connection connection) -> {
                try (Statement statement = connection.createStatement()) {
                    statement.getConnection().abort(Runnable::run);
                }
                return null;
            });
        }
        return new IllegalStateException("Killed");
    }
}
