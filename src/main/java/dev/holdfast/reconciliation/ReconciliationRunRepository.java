package dev.holdfast.reconciliation;

import dev.holdfast.platform.UuidV7Generator;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.WhereClauseBuilder;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.json.JsonMapper;

/** The latest run, and the recent ones that found drift, whichever instance made them. */
@Component
public class ReconciliationRunRepository {
    private static final Duration RETENTION = Duration.ofDays(90);

    private static final int MAX_STORED_DRIFTS = 1_000;

    /** {@code drifts} has at most the first {@value #MAX_STORED_DRIFTS}. */
    public record ReconciliationRun(
            Instant at, long checked, long driftCount, boolean isRepaired, List<StockDrift> drifts) {}

    public record StoredRun(UUID id, ReconciliationRun run) {}

    private final JdbcClient db;

    ReconciliationRunRepository(JdbcClient db) {
        this.db = db;
    }

    /** Newest first. */
    public CursorPage<StoredRun> listRuns(CursorPageRequest paging) {
        return paging.toPage(
                selectRuns(
                        new WhereClauseBuilder().and("id < ?", paging.parseCursor(UUID::fromString)),
                        paging.getFetchSize()),
                StoredRun::id);
    }

    public Optional<ReconciliationRun> findLatestRun() {
        return selectRuns(new WhereClauseBuilder(), 1).stream().findAny().map(StoredRun::run);
    }

    public Optional<ReconciliationRun> findById(UUID id) {
        return selectRuns(new WhereClauseBuilder().and("id = ?", id), 1).stream()
                .findAny()
                .map(StoredRun::run);
    }

    public long countRuns() {
        return new WhereClauseBuilder().countRows(db, "reconciliations");
    }

    private List<StoredRun> selectRuns(WhereClauseBuilder where, int limit) {
        return where.select(db, "select id, outcome from reconciliations", "id desc", limit)
                .query((row, _) -> new StoredRun(
                        JdbcSupport.toUuid(row.getBytes(1)),
                        JsonMapper.shared().readValue(row.getString(2), ReconciliationRun.class)))
                .list();
    }

    @Transactional
    void saveRun(ReconciliationReport report) {
        List<StockDrift> drifts = report.drifts();
        ReconciliationRun run = new ReconciliationRun(
                report.at(),
                report.checked(),
                report.driftCount(),
                report.repairedCount() == report.driftCount(),
                drifts.stream().limit(MAX_STORED_DRIFTS).toList());
        db.sql("delete from reconciliations where is_clean or id < ?")
                .params(JdbcSupport.toParameters(
                        UuidV7Generator.getLowerBound(run.at().minus(RETENTION))))
                .update();
        db.sql("insert into reconciliations values (?, ?, ?)")
                .params(JdbcSupport.toParameters(
                        UuidV7Generator.generateId(run.at()),
                        drifts.isEmpty(),
                        JsonMapper.shared().writeValueAsString(run)))
                .update();
    }
}
