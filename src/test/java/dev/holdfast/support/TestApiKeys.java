package dev.holdfast.support;

import java.util.Map;
import java.util.UUID;

/** The access keys of every service that the tests start. They are new in each run. */
public final class TestApiKeys {
    public static final String ADMIN = "admin-" + UUID.randomUUID();
    public static final String STOREFRONT = "storefront-" + UUID.randomUUID();

    /** As while a key is being rotated. */
    public static final String NEXT_ADMIN = "admin-" + UUID.randomUUID();

    public static final Map<String, String> SETTINGS =
            Map.of("holdfast.admin-keys", ADMIN + "," + NEXT_ADMIN, "holdfast.storefront-keys", STOREFRONT);

    private TestApiKeys() {}
}
