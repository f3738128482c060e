package dev.holdfast.order.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.event.OutboxRepository;
import dev.holdfast.order.Order;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.RetentionProperties;
import dev.holdfast.platform.Sha256Hash;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.RowPruner;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * The outcome of each idempotency key while queued orders are on. A key's order and its rejection both insert its row, so
 * only one of them can commit, whichever path and instance they take. With queued orders off, a batch sends no statement.
 */
@Component
public class OrderRequestRepository {
    /** It has only a digest of the customer's id, so that an erasure need not find it. */
    public record StoredRejection(UUID requestHash, UUID customerHash, ApiException reason) {}

    private record StoredProblem(ErrorCode code, String detail, Map<String, Object> properties) {}

    private final JdbcTemplate db;
    private final OutboxRepository outbox;
    private final RowPruner pruner;
    private final JsonMapper json;
    private final Clock clock;
    private final RetentionProperties retention;
    private final boolean isEnabled;

    OrderRequestRepository(
            JdbcTemplate db,
            OutboxRepository outbox,
            RowPruner pruner,
            JsonMapper json,
            Clock clock,
            RetentionProperties retention,
            OrderQueueProperties queue) {
        this.db = db;
        this.outbox = outbox;
        this.pruner = pruner;
        this.json = json;
        this.clock = clock;
        this.retention = retention;
        this.isEnabled = queue.isEnabled();
    }

    public static UUID hashCustomerId(String customerId) {
        return Sha256Hash.of(customerId.getBytes(UTF_8));
    }

    /** By key digest. */
    public Map<UUID, StoredRejection> findRejections(Set<UUID> keyHashes) {
        Map<UUID, StoredRejection> rejections = new HashMap<>();
        JdbcSupport.selectIn(
                db,
                "select key_hash, request_hash, customer_hash, problem from order_requests where problem is not null and key_hash in (%s)",
                isEnabled ? keyHashes : Set.of(),
                row -> {
                    StoredProblem problem = JsonMapper.shared().readValue(row.getString(4), StoredProblem.class);
                    rejections.put(
                            JdbcSupport.toUuid(row.getBytes(1)),
                            new StoredRejection(
                                    JdbcSupport.toUuid(row.getBytes(2)),
                                    JdbcSupport.toUuid(row.getBytes(3)),
                                    ApiException.of(problem.code(), problem.detail(), problem.properties())));
                });
        return rejections;
    }

    /** A key that has an outcome already is a duplicate key, which is a conflict. */
    public void insertOutcomes(List<Order> newOrders, List<RejectedRequest> rejections) {
        if (!isEnabled) {
            return;
        }
        Instant now = clock.instant();
        JdbcSupport.executeBatch(
                db,
                "insert into order_requests (key_hash, request_hash, created_at) values (?, ?, ?)",
                newOrders.stream()
                        .map(order -> JdbcSupport.toParameters(
                                order.getHeader().key().keyHash(),
                                order.getHeader().key().requestHash(),
                                now))
                        .toList());
        JdbcSupport.executeBatch(
                db,
                "insert into order_requests (key_hash, request_hash, created_at, customer_hash, problem) values (?, ?, ?, ?, ?)",
                rejections.stream()
                        .map(rejection -> JdbcSupport.toParameters(
                                rejection.key().keyHash(),
                                rejection.key().requestHash(),
                                now,
                                hashCustomerId(rejection.customerId()),
                                json.writeValueAsString(new StoredProblem(
                                        rejection.reason().getCode(),
                                        rejection.reason().getDetail(),
                                        rejection.reason().getProperties()))))
                        .toList());
        outbox.publishEvents(rejections.stream().map(RejectedRequest::toEvent).toList());
    }

    @Scheduled(initialDelay = 1, fixedDelay = 60, timeUnit = TimeUnit.MINUTES)
    @OperationName("OrderRequestRepository.pruneExpiredOutcomes")
    void pruneExpiredOutcomes() {
        pruner.deleteExpiredRows("order_requests", "key_hash", "created_at", retention.idempotencyKeys());
    }
}
