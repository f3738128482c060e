package dev.holdfast.ledger.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.ledger.LedgerBalanceRepository;
import dev.holdfast.ledger.LedgerEntryType;
import dev.holdfast.ledger.LedgerEntryView;
import dev.holdfast.ledger.LedgerRepository;
import dev.holdfast.ledger.MovementSource;
import dev.holdfast.ledger.Posting;
import dev.holdfast.ledger.StockKey;
import dev.holdfast.platform.jdbc.DatabaseVendor;
import dev.holdfast.platform.jdbc.MaintenanceExecutor;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.TestProduct;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.PreparedStatementCallback;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.test.context.TestPropertySource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A separate instance with an adjustable clock. Records the written quantities for comparison with the ledger. */
@TestPropertySource(properties = "holdfast.ledger.retention=1d")
abstract class AbstractLedgerRetentionTest extends AbstractIntegrationTest {
    static final UUID ORDER = UUID.randomUUID();

    @Autowired
    LedgerMaintenanceJob maintenanceJob;

    @Autowired
    MaintenanceExecutor maintenance;

    @Autowired
    DatabaseVendor vendor;

    @Autowired
    LedgerRepository ledger;

    @Autowired
    LedgerBalanceRepository balances;

    @Autowired
    JdbcTemplate db;

    @Autowired
    TransactionTemplate transaction;

    @Autowired
    PlatformTransactionManager transactions;

    TestProduct product;
    final List<Long> writtenQuantities = new ArrayList<>();

    @BeforeEach
    void startWithAMug() {
        runMaintenance();
        product = shop.createProduct(1);
        writtenQuantities.add(1L);
    }

    /** Receives stock as an instance would whose clock shows this time. No two entries have the same quantity. */
    void receiveAt(Instant time, int entries) {
        transaction.executeWithoutResult(status -> {
            long version = getStockVersion() + 1;
            List<Long> quantities = LongStream.rangeClosed(
                            writtenQuantities.size() + 1L, writtenQuantities.size() + (long) entries)
                    .boxed()
                    .toList();
            db.update(
                    "update inventory set available = available + ?, version = ? where product_id = ?",
                    sum(quantities),
                    version,
                    product.id());
            new LedgerRepository(db, JdbcClient.create(db), vendor, Clock.fixed(time, ZoneOffset.UTC))
                    .appendPostings(quantities.stream()
                            .map(units -> new Posting(
                                    product.id(),
                                    "main",
                                    version,
                                    LedgerEntryType.RECEIPT,
                                    units,
                                    new MovementSource("admin", ORDER, "상자 📦 ")))
                            .toList());
            writtenQuantities.addAll(quantities);
        });
    }

    long getStockVersion() {
        return db.queryForObject("select version from inventory where product_id = ?", Long.class, product.id());
    }

    YearMonth getCurrentMonth() {
        return YearMonth.from(clock.instant().atOffset(ZoneOffset.UTC));
    }

    /** Advances the clock to day 3 of a later month, when the previous month is due for archiving. */
    void advanceMonths(int months) {
        clock.advanceTo(
                getCurrentMonth().plusMonths(months).atDay(3).atStartOfDay().toInstant(ZoneOffset.UTC));
    }

    void runMaintenance() {
        runExclusively(session -> maintenanceJob.maintainLedger(session, clock.instant()));
    }

    void runExclusively(Consumer<MaintenanceExecutor.Session> job) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(2))
                .until(() -> maintenance.runExclusively(job));
    }

    /** Runs maintenance and passes each modifying statement to {@code observer} before executing it. */
    void runMaintenance(BiConsumer<String, JdbcTemplate> observer) {
        runExclusively(session -> {
            var observed = new JdbcTemplate(session.db().getDataSource()) {
                @Override
                public void execute(String sql) {
                    observer.accept(sql, session.db());
                    super.execute(sql);
                }

                @Override
                public <T> T execute(String sql, PreparedStatementCallback<T> action) {
                    observer.accept(sql, session.db());
                    return super.execute(sql, action);
                }

                @Override
                public int update(String sql, Object... values) {
                    observer.accept(sql, session.db());
                    return super.update(sql, values);
                }
            };
            maintenanceJob.maintainLedger(
                    new MaintenanceExecutor.Session(observed, session.transaction()), clock.instant());
        });
    }

    List<LedgerEntryView> listEntries(LedgerRepository.Filter filter, long pageSize) {
        var entries = new ArrayList<LedgerEntryView>();
        String cursor = null;
        do {
            CursorPage<LedgerEntryView> page = ledger.listEntries(filter, new CursorPageRequest(pageSize, cursor));
            entries.addAll(page.items());
            cursor = page.nextCursor();
        } while (cursor != null);
        return entries;
    }

    List<LedgerEntryView> listProductEntries() {
        return listEntries(new LedgerRepository.Filter(product.id(), null, null, null, null), 500);
    }

    long countEntriesIn(String table) {
        return db.queryForObject("select count(*) from " + table + " where product_id = ?", Long.class, product.id());
    }

    void assertLedgerIsConsistent() {
        var key = new StockKey(product.id(), "main");
        assertThat(listProductEntries().stream()
                        .map(LedgerEntryView::quantity)
                        .sorted()
                        .toList())
                .isEqualTo(writtenQuantities);
        assertThat(balances.sumAllEntries(List.of(product.id()))).isEqualTo(Map.of(key, sum(writtenQuantities)));
        assertThat(balances.sumFromCheckpoints(Map.of(key, new LedgerBalanceRepository.Checkpoint(-1, 0))))
                .isEqualTo(Map.of(key, sum(writtenQuantities)));
        assertNoDrift();
    }

    void assertNoDrift() {
        assertThat(admin.post("/admin/reconciliations").expectStatus(200).required("drifts"))
                .isEmpty();
    }

    void assertAllArchived() {
        assertLedgerIsConsistent();
        assertThat(countEntriesIn("ledger") + countEntriesIn("ledger_detached")).isZero();
        assertThat(countEntriesIn("ledger_archive")).isEqualTo(writtenQuantities.size());
    }

    static long sum(List<Long> quantities) {
        return quantities.stream().mapToLong(Long::longValue).sum();
    }
}
