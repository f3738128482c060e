package dev.holdfast.platform.security.key;

import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.security.Scope;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.util.StringUtils;

@Component
public class ApiKeyRepository {
    private final JdbcTemplate db;

    ApiKeyRepository(JdbcTemplate db) {
        this.db = db;
    }

    /** Oldest first. */
    public SequencedMap<UUID, ApiKey> findAllBySecretHash() {
        SequencedMap<UUID, ApiKey> keys = new LinkedHashMap<>();
        db.query("select * from api_keys order by id", row -> {
            keys.put(
                    JdbcSupport.toUuid(row.getBytes("secret_hash")),
                    new ApiKey(
                            JdbcSupport.toUuid(row.getBytes("id")),
                            row.getString("name"),
                            Stream.of(StringUtils.commaDelimitedListToStringArray(row.getString("scopes")))
                                    .map(Scope::valueOf)
                                    .toList(),
                            JdbcSupport.getInstant(row, "created_at"),
                            JdbcSupport.getOptionalInstant(row, "expires_at"),
                            JdbcSupport.getOptionalInstant(row, "last_used_at")));
        });
        return keys;
    }

    public void insert(ApiKey key, String secret) {
        db.update(
                "insert into api_keys (id, name, name_key, secret_hash, scopes, created_at, expires_at) values (?, ?, ?, ?, ?, ?, ?)",
                JdbcSupport.toParameters(
                        key.id(),
                        key.name(),
                        JdbcSupport.toUtf8Bytes(TextNormalizer.foldCase(key.name())),
                        ApiKeySecret.hashSecret(secret),
                        StringUtils.collectionToCommaDelimitedString(key.scopes()),
                        key.createdAt(),
                        key.expiresAt()));
    }

    /** Returns whether it existed. */
    public boolean deleteById(UUID id) {
        return db.update("delete from api_keys where id = ?", JdbcSupport.toParameters(id)) > 0;
    }

    @Transactional
    void updateLastUse(UUID id, Instant usedAt) {
        db.update(
                "update api_keys set last_used_at = ? where id = ? and (last_used_at is null or last_used_at < ?)",
                JdbcSupport.toParameters(usedAt, id, usedAt));
    }
}
