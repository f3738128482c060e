package dev.holdfast.platform.security.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.security.Scope;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataAccessResourceFailureException;

class StoredKeyCacheTest {
    private final String secret = ApiKeySecret.generateSecret();
    private final ApiKeyRepository repository = mock();
    private final StoredKeyCache cache = new StoredKeyCache(repository, Clock.systemUTC());

    @BeforeEach
    void loadOneKeyThenFail() {
        var key = new ApiKey(UUID.randomUUID(), "shop", List.of(Scope.STOREFRONT), Instant.EPOCH, null, null);
        when(repository.findAllBySecretHash())
                .thenReturn(new LinkedHashMap<>(Map.of(ApiKeySecret.hashSecret(secret), key)))
                .thenThrow(new DataAccessResourceFailureException("down"));
        cache.refreshKeys();
    }

    @Test
    void neitherAKnownNorAnUnknownKeyCausesAQuery() {
        assertThat(cache.findBySecret(secret)).map(Caller::actor).contains("shop");
        assertThat(cache.findBySecret(ApiKeySecret.generateSecret())).isEmpty();
        verify(repository).findAllBySecretHash();
    }

    @Test
    void aCopyThatCannotBeRefreshedStopsAuthenticating() {
        await().untilAsserted(() -> {
            cache.refreshKeys();
            assertThatThrownBy(() -> cache.findBySecret(secret)).isInstanceOf(DataAccessResourceFailureException.class);
        });
    }
}
