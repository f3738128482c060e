package dev.holdfast.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Records each change in its own transaction, so that both commit or neither does. */
@Service
public class AuditLog {
    /** Always kept, since the amounts of an entry mean nothing without it. */
    public static final String CURRENCY_FIELD = "currency";

    public record Filter(
            @Nullable String resourceType,
            @Nullable String resourceId,
            @Nullable String actor,
            @Nullable Instant from,
            @Nullable Instant to) {}

    private final AuditLogRepository repository;
    private final JsonMapper json;

    /** Leaves out nulls and empty collections. */
    private final JsonMapper compactJson;

    private final Clock clock;

    AuditLog(AuditLogRepository repository, JsonMapper json, Clock clock) {
        this.repository = repository;
        this.json = json;
        this.compactJson = json.rebuild()
                .changeDefaultPropertyInclusion(all -> all.withValueInclusion(JsonInclude.Include.NON_EMPTY))
                .build();
        this.clock = clock;
    }

    public void recordChange(AuditedChange change) {
        recordChanges(List.of(change));
    }

    /** Leaves out those that changed nothing. */
    public void recordChanges(List<AuditedChange> changes) {
        List<AuditLogRepository.NewEntry> entries = new ArrayList<>();
        for (AuditedChange change : changes) {
            if (change.before() == null || change.after() == null) {
                entries.add(createCompactEntry(change));
            } else if (!change.before().equals(change.after())) {
                entries.add(createDiffEntry(change));
            }
        }
        insertEntries(entries);
    }

    /** For changes whose unchanged fields are null already, which saves comparing them as JSON. */
    public void recordDifferences(List<AuditedChange> differences) {
        insertEntries(differences.stream().map(this::createCompactEntry).toList());
    }

    /** Newest first. */
    public CursorPage<AuditEntry> listEntries(Filter filter, CursorPageRequest paging) {
        return paging.toPage(
                repository.findAll(filter, paging.parseCursor(UUID::fromString), paging.getFetchSize()),
                AuditEntry::id);
    }

    /** Keeps who did {@code action} to these resources and when, and removes the values. */
    public void eraseValues(AuditAction action, List<?> resourceIds) {
        repository.eraseValues(action, resourceIds);
    }

    private void insertEntries(List<AuditLogRepository.NewEntry> entries) {
        Assert.state(
                TransactionSynchronizationManager.isActualTransactionActive(),
                "An audit entry must commit with its change");
        repository.insertAll(entries, clock.instant());
    }

    private AuditLogRepository.NewEntry createCompactEntry(AuditedChange change) {
        return new AuditLogRepository.NewEntry(change, toCompactJson(change.before()), toCompactJson(change.after()));
    }

    private AuditLogRepository.NewEntry createDiffEntry(AuditedChange change) {
        ObjectNode before = json.valueToTree(change.before());
        ObjectNode after = json.valueToTree(change.after());
        JsonNode currency = after.get(CURRENCY_FIELD);
        JsonDiff.removeEqualFields(before, after);
        if (currency != null && currency.isString()) {
            after.set(CURRENCY_FIELD, currency);
        }
        return new AuditLogRepository.NewEntry(change, json.writeValueAsString(before), json.writeValueAsString(after));
    }

    private @Nullable String toCompactJson(@Nullable Object values) {
        return values == null ? null : compactJson.writeValueAsString(values);
    }
}
