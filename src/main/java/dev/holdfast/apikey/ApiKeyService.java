package dev.holdfast.apikey;

import dev.holdfast.audit.AuditAction;
import dev.holdfast.audit.AuditLog;
import dev.holdfast.audit.AuditedChange;
import dev.holdfast.platform.UuidV7Generator;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.security.key.ApiKey;
import dev.holdfast.platform.security.key.ApiKeyRepository;
import dev.holdfast.platform.security.key.ApiKeySecret;
import dev.holdfast.platform.security.key.StoredKeyCache;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** A change takes effect at once on this instance, and within 2 seconds on the others. */
@Service
public class ApiKeyService {
    private static final int MAX_KEY_COUNT = 200;

    private final ApiKeyRepository repository;
    private final StoredKeyCache cache;
    private final AuditLog audit;
    private final TransactionTemplate transaction;
    private final Clock clock;

    ApiKeyService(
            ApiKeyRepository repository,
            StoredKeyCache cache,
            AuditLog audit,
            TransactionTemplate transaction,
            Clock clock) {
        this.repository = repository;
        this.cache = cache;
        this.audit = audit;
        this.transaction = transaction;
        this.clock = clock;
    }

    public CreatedApiKey createKey(CreateApiKeyRequest request) {
        Instant now = clock.instant();
        var key = new ApiKey(
                UuidV7Generator.generateId(now), request.name(), request.scopes(), now, request.expiresAt(), null);
        if (key.isExpiredAt(now)) {
            throw ApiException.invalid("expiresAt", "must be in the future");
        }
        if (repository.findAllBySecretHash().size() >= MAX_KEY_COUNT) {
            throw ApiException.invalid(
                    "name", "cannot be added until one of the " + MAX_KEY_COUNT + " keys is revoked");
        }
        String secret = ApiKeySecret.generateSecret();
        try {
            transaction.executeWithoutResult(_ -> {
                repository.insert(key, secret);
                audit.recordChange(new AuditedChange(AuditAction.API_KEY_CREATED, key.id(), null, request));
            });
        } catch (DuplicateKeyException _) {
            throw ErrorCode.API_KEY_TAKEN.createFieldException("name", "belongs to another key");
        }
        cache.refreshKeys();
        return new CreatedApiKey(key.id(), key.name(), key.scopes(), key.createdAt(), key.expiresAt(), secret);
    }

    /** Oldest first. */
    public CursorPage<ApiKey> listKeys(CursorPageRequest paging) {
        cache.saveLastUses();
        UUID cursor = paging.parseCursor(UUID::fromString);
        return paging.toPage(
                repository.findAllBySecretHash().values().stream()
                        .filter(key -> cursor == null || key.id().compareTo(cursor) > 0)
                        .toList(),
                ApiKey::id);
    }

    public void revokeKey(UUID id) {
        transaction.executeWithoutResult(_ -> {
            Optional<ApiKey> key = repository.findAllBySecretHash().values().stream()
                    .filter(stored -> stored.id().equals(id))
                    .findAny();
            if (key.isEmpty() || !repository.deleteById(id)) {
                throw ApiException.notFound("key", id);
            }
            audit.recordChange(new AuditedChange(AuditAction.API_KEY_REVOKED, id, key.get(), null));
        });
        cache.refreshKeys();
    }
}
