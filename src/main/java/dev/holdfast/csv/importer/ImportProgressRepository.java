package dev.holdfast.csv.importer;

import dev.holdfast.csv.ImportReport;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.idempotency.IdempotencyRecordRepository;
import dev.holdfast.platform.jdbc.JdbcSupport;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.json.JsonMapper;

/** Stores each import's last row and report, so that any instance can resume it or return its report. */
@Component
public class ImportProgressRepository {
    private static final JsonMapper JSON = JsonMapper.shared();

    public record Progress(int lastRow, ImportReport report) {
        public boolean isFinished() {
            return lastRow == Integer.MAX_VALUE;
        }

        Progress asFinished() {
            return new Progress(Integer.MAX_VALUE, report);
        }
    }

    /** A duplicate on another instance has committed this chunk first. */
    static final class ConcurrentImportException extends RuntimeException {}

    private final JdbcClient db;
    private final IdempotencyRecordRepository idempotencyRecords;

    ImportProgressRepository(JdbcClient db, IdempotencyRecordRepository idempotencyRecords) {
        this.db = db;
        this.idempotencyRecords = idempotencyRecords;
    }

    /** Rejects a key that was used for another request. */
    public Optional<Progress> findProgress(IdempotencyKey key) {
        return idempotencyRecords
                .findResponse(key, String.class)
                .map(_ -> findProgress(key.keyHash()).orElseThrow());
    }

    public Optional<Progress> findProgress(UUID keyHash) {
        return db.sql("select last_row, counts, lists from imports where key_hash = ?")
                .param(JdbcSupport.toBytes(keyHash))
                .query((row, _) -> new Progress(
                        row.getInt(1),
                        new ImportReport(
                                JSON.readValue(row.getString(2), ImportReport.ImportCounts.class),
                                JSON.readValue(row.getString(3), ImportReport.ImportDetails.class))))
                .optional();
    }

    /** Also stores {@code key} in the idempotency records shared by all admin requests. */
    @Transactional
    void insertProgress(IdempotencyKey key, ImportReport emptyReport) {
        idempotencyRecords.saveResponse(key, "import");
        db.sql("insert into imports values (?, 0, ?, ?)")
                .params(JdbcSupport.toParameters(
                        key.keyHash(),
                        JSON.writeValueAsString(emptyReport.counts()),
                        JSON.writeValueAsString(emptyReport.lists())))
                .update();
    }

    /** Joins the chunk's transaction, and fails it unless the stored progress is still {@code from}. */
    @Transactional
    void updateProgress(IdempotencyKey key, Progress from, Progress to) {
        ImportReport report = to.report();
        int updated = db.sql("update imports set last_row = ?, counts = ? where key_hash = ? and last_row = ?")
                .params(JdbcSupport.toParameters(
                        to.lastRow(), JSON.writeValueAsString(report.counts()), key.keyHash(), from.lastRow()))
                .update();
        if (updated == 0) {
            throw new ConcurrentImportException();
        }
        idempotencyRecords.renewRetention(key);
        if (!report.lists().equals(from.report().lists())) {
            db.sql("update imports set lists = ? where key_hash = ?")
                    .params(JdbcSupport.toParameters(JSON.writeValueAsString(report.lists()), key.keyHash()))
                    .update();
        }
    }
}
