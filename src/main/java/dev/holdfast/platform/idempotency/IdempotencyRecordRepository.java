package dev.holdfast.platform.idempotency;

import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.RetentionProperties;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.RowPruner;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * The responses to admins' keyed requests. A response is stored in the transaction of its change, where the primary key
 * lets only one of two duplicates commit. An order needs no entry here, since it carries its own key.
 */
@Component
public class IdempotencyRecordRepository {
    private final JdbcClient db;
    private final JsonMapper json;
    private final Clock clock;
    private final RowPruner pruner;
    private final RetentionProperties retention;

    IdempotencyRecordRepository(
            JdbcClient db, JsonMapper json, Clock clock, RowPruner pruner, RetentionProperties retention) {
        this.pruner = pruner;
        this.retention = retention;
        this.db = db;
        this.json = json;
        this.clock = clock;
    }

    public <T> Optional<T> findResponse(IdempotencyKey key, Class<T> type) {
        return db.sql("select request_hash, response from idempotency_keys where key_hash = ?")
                .param(JdbcSupport.toBytes(key.keyHash()))
                .query((row, n) -> {
                    key.requireSameRequest(JdbcSupport.toUuid(row.getBytes(1)));
                    return json.readValue(row.getString(2), type);
                })
                .optional();
    }

    public void saveResponse(IdempotencyKey key, Object response) {
        db.sql("insert into idempotency_keys values (?, ?, ?, ?)")
                .params(JdbcSupport.toParameters(
                        key.keyHash(), key.requestHash(), json.writeValueAsString(response), clock.instant()))
                .update();
    }

    /** Restarts the retention period, for a request that takes several transactions. */
    public void renewRetention(IdempotencyKey key) {
        db.sql("update idempotency_keys set created_at = ? where key_hash = ?")
                .params(JdbcSupport.toParameters(clock.instant(), key.keyHash()))
                .update();
    }

    /** An import's progress is deleted with its key, by a foreign key. */
    @Scheduled(initialDelay = 1, fixedDelay = 60, timeUnit = TimeUnit.MINUTES)
    @OperationName("IdempotencyRecordRepository.pruneExpiredKeys")
    void pruneExpiredKeys() {
        pruner.deleteExpiredRows("idempotency_keys", "key_hash", "created_at", retention.idempotencyKeys());
    }
}
