package dev.holdfast.audit;

import dev.holdfast.platform.UuidV7Generator;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.jdbc.WhereClauseBuilder;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

@Component
class AuditLogRepository {
    private static final TypeReference<LinkedHashMap<String, @Nullable Object>> VALUES_TYPE = new TypeReference<>() {};

    record NewEntry(
            AuditedChange change,
            @Nullable String beforeJson,
            @Nullable String afterJson) {}

    private final JdbcTemplate db;
    private final JdbcClient client;

    AuditLogRepository(JdbcTemplate db, JdbcClient client) {
        this.db = db;
        this.client = client;
    }

    void insertAll(List<NewEntry> entries, Instant now) {
        JdbcSupport.executeBatch(
                db,
                "insert into audit_log (id, created_at, actor, action, resource_type, resource_id, old_values, new_values) values (?, ?, ?, ?, ?, ?, ?, ?)",
                entries.stream()
                        .map(entry -> JdbcSupport.toParameters(
                                UuidV7Generator.generateEntryId(now),
                                now,
                                JdbcSupport.toUtf8Bytes(entry.change().actor()),
                                entry.change().action(),
                                entry.change().action().getResourceType(),
                                JdbcSupport.toUtf8Bytes(
                                        entry.change().resourceId().toString()),
                                entry.beforeJson(),
                                entry.afterJson()))
                        .toList());
    }

    List<AuditEntry> findAll(AuditLog.Filter filter, @Nullable UUID cursor, int limit) {
        return new WhereClauseBuilder()
                .and(
                        "resource_type = ?",
                        filter.resourceType() == null ? null : ResourceType.fromLabel(filter.resourceType()))
                .and("resource_id = ?", JdbcSupport.toUtf8Bytes(filter.resourceId()))
                .and("actor = ?", JdbcSupport.toUtf8Bytes(filter.actor()))
                .andCreatedBetween("id", filter.from(), filter.to())
                .and("id < ?", cursor)
                .select(client, "select * from audit_log", "id desc", limit)
                .query((row, _) -> new AuditEntry(
                        JdbcSupport.toUuid(row.getBytes("id")),
                        JdbcSupport.getInstant(row, "created_at"),
                        JdbcSupport.fromUtf8Bytes(row.getBytes("actor")),
                        AuditAction.valueOf(row.getString("action")),
                        ResourceType.valueOf(row.getString("resource_type")),
                        JdbcSupport.fromUtf8Bytes(row.getBytes("resource_id")),
                        parseValues(row.getString("old_values")),
                        parseValues(row.getString("new_values"))))
                .list();
    }

    void eraseValues(AuditAction action, List<?> resourceIds) {
        JdbcSupport.executeBatch(
                db,
                "update audit_log set old_values = '{}', new_values = '{}' where resource_id = ? and action = ?",
                resourceIds.stream()
                        .map(id -> JdbcSupport.toParameters(JdbcSupport.toUtf8Bytes(id.toString()), action))
                        .toList());
    }

    private static @Nullable Map<String, @Nullable Object> parseValues(@Nullable String json) {
        return json == null ? null : JsonMapper.shared().readValue(json, VALUES_TYPE);
    }
}
