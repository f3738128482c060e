package dev.holdfast.platform.jdbc.pool;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The {@code holdfast.replica.*} properties. Without credentials, the replica gets the primary's. */
@ConfigurationProperties("holdfast.replica")
record ReplicaProperties(
        @DefaultValue("") String url,
        @Nullable String username,
        @Nullable String password) {
    /** Leaves out the password. */
    @Override
    public String toString() {
        return "ReplicaProperties";
    }
}
