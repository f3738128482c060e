package dev.holdfast.platform.security.key;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.security.Caller;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;

/**
 * Holds every stored key in memory, so that no request queries for one. A copy that could not be refreshed expires, so
 * an instance that cannot read the table accepts no key that may have been revoked.
 */
@Component
public class StoredKeyCache {
    private static final Logger log = LoggerFactory.getLogger(StoredKeyCache.class);
    private static final String CACHE_KEY = "all";
    private static final Duration MAX_AGE = Duration.ofMillis(1_500);

    private record CachedKey(ApiKey key, Caller owner) {}

    private final ApiKeyRepository repository;
    private final Clock clock;
    private final LoadingCache<String, Map<UUID, CachedKey>> cache =
            Caffeine.newBuilder().expireAfterWrite(MAX_AGE).build(_ -> loadKeysBySecretHash());
    private final Map<UUID, Instant> unsavedUses = new ConcurrentHashMap<>();

    StoredKeyCache(ApiKeyRepository repository, Clock clock) {
        this.repository = repository;
        this.clock = clock;
    }

    public Optional<Caller> findBySecret(String token) {
        return ApiKeySecret.hasPrefix(token)
                ? Optional.ofNullable(cache.get(CACHE_KEY).get(ApiKeySecret.hashSecret(token)))
                        .flatMap(this::useKey)
                : Optional.empty();
    }

    public Optional<Caller> findById(String id) {
        return cache.get(CACHE_KEY).values().stream()
                .filter(cached -> cached.owner().id().equals(id))
                .findAny()
                .flatMap(this::useKey);
    }

    /** Atomic, so that a slow read cannot replace the result of a later one. */
    @Scheduled(fixedDelay = 500)
    @OperationName("StoredKeyCache.refreshKeys")
    public void refreshKeys() {
        try {
            cache.asMap().compute(CACHE_KEY, (_, _) -> loadKeysBySecretHash());
        } catch (DataAccessException e) {
            log.debug("The stored keys were not refreshed", e);
        }
    }

    @Scheduled(fixedDelay = 10, timeUnit = TimeUnit.SECONDS)
    @OperationName("StoredKeyCache.saveLastUses")
    public void saveLastUses() {
        try {
            unsavedUses.forEach((id, usedAt) -> {
                repository.updateLastUse(id, usedAt);
                unsavedUses.remove(id, usedAt);
            });
        } catch (DataAccessException | TransactionException e) {
            log.debug("The last uses of keys wait for the next round", e);
        }
    }

    private Optional<Caller> useKey(CachedKey cached) {
        Instant now = clock.instant();
        if (cached.key().isExpiredAt(now)) {
            return Optional.empty();
        }
        unsavedUses.putIfAbsent(cached.key().id(), now);
        return Optional.of(cached.owner());
    }

    private Map<UUID, CachedKey> loadKeysBySecretHash() {
        Map<UUID, CachedKey> keys = new HashMap<>();
        repository
                .findAllBySecretHash()
                .forEach((hash, key) -> keys.put(
                        hash, new CachedKey(key, Caller.ofKey(key.id().toString(), key.name(), key.scopes()))));
        return keys;
    }
}
