package dev.holdfast.platform.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.platform.DataDirectory;
import dev.holdfast.platform.HoldfastProperties;
import dev.holdfast.platform.Sha256Hash;
import dev.holdfast.platform.error.InvalidConfigurationException;
import dev.holdfast.platform.jdbc.DatabaseVendor;
import dev.holdfast.platform.security.key.StoredKeyCache;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Finds a key among those of the environment, and then among the stored ones. */
@Component
public class ApiKeyRegistry {
    /** Marks a request of the warm-up, also on a public path, where no token is checked. */
    public static final String WARM_UP_HEADER = "Holdfast-Warm-Up";

    private static final int MIN_KEY_CHARS = 24;

    private static final class Key {
        final byte[] secret;
        final Caller owner;

        Key(String secret, Caller owner) {
            this.secret = secret.getBytes(UTF_8);
            this.owner = owner;
        }

        Key(String secret, Scope scope) {
            this.secret = secret.getBytes(UTF_8);
            // A short digest tells one key's entries from another's in the ledger, without revealing the key.
            String actor = scope.getLabel() + ":"
                    + Sha256Hash.of(this.secret).toString().substring(0, 8);
            this.owner = Caller.ofKey(actor, actor, Set.of(scope));
        }
    }

    private final List<Key> keys = new ArrayList<>();

    private final String warmUpSecret = UUID.randomUUID().toString();
    private final StoredKeyCache storedKeys;

    ApiKeyRegistry(HoldfastProperties settings, DatabaseVendor vendor, StoredKeyCache storedKeys) throws IOException {
        this.storedKeys = storedKeys;
        registerKeys(Scope.ADMIN, settings.adminKeys(), settings, vendor);
        registerKeys(Scope.STOREFRONT, settings.storefrontKeys(), settings, vendor);
        keys.add(new Key(warmUpSecret, Caller.WARM_UP));
    }

    /** Made at each start, and sent only to this process. */
    public String getWarmUpSecret() {
        return warmUpSecret;
    }

    public boolean isWarmUpSecret(@Nullable String value) {
        return value != null && MessageDigest.isEqual(value.getBytes(UTF_8), warmUpSecret.getBytes(UTF_8));
    }

    public Optional<Caller> findByKey(String token) {
        return findConfiguredKey(token).or(() -> storedKeys.findBySecret(token));
    }

    /** The owner of a key by {@link Caller#id}, for as long as the key is valid. */
    public Optional<Caller> findById(String id) {
        return keys.stream()
                .map(key -> key.owner)
                .filter(owner -> owner.id().equals(id))
                .findAny()
                .or(() -> storedKeys.findById(id));
    }

    /** Compares in constant time, so that the time taken says nothing about a key. */
    private Optional<Caller> findConfiguredKey(String token) {
        byte[] tokenBytes = token.getBytes(UTF_8);
        for (Key key : keys) {
            if (MessageDigest.isEqual(tokenBytes, key.secret)) {
                return Optional.of(key.owner);
            }
        }
        return Optional.empty();
    }

    private void registerKeys(Scope scope, List<String> configured, HoldfastProperties settings, DatabaseVendor vendor)
            throws IOException {
        String variable = "HOLDFAST_" + scope + "_KEYS";
        String remedy = "Set " + variable + " to a secret of its own, such as the output of: openssl rand -hex 24";
        List<String> secrets = configured.isEmpty() && vendor.isEmbedded()
                ? ApiKeyFileGenerator.loadOrGenerateKeys(DataDirectory.resolveOrCreate(settings), scope)
                : configured;
        if (secrets.isEmpty()) {
            throw new InvalidConfigurationException(
                    "There are no " + scope.getLabel() + " keys, and none is built in.", remedy);
        }
        for (String secret : secrets) {
            if (secret.length() < MIN_KEY_CHARS) {
                throw new InvalidConfigurationException(
                        "A key in " + variable + " has fewer than " + MIN_KEY_CHARS + " characters.", remedy);
            }
            if (findConfiguredKey(secret)
                    .filter(owner -> !owner.actor().startsWith(scope.getLabel()))
                    .isPresent()) {
                throw new InvalidConfigurationException("One key is listed for both admins and storefronts.", remedy);
            }
            keys.add(new Key(secret, scope));
        }
    }
}
