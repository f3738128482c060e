package dev.holdfast.order;

import java.util.Map;
import java.util.Set;
import java.util.SortedMap;

/** Everything that orders know of carts. Each call runs in the caller's transaction. */
public interface CartPort {
    /** The version of each of these customers' carts that exists. */
    Map<String, Long> findVersions(Set<String> customerIds);

    /** Empties the carts, or fails as a version conflict if one is no longer at the version given. */
    void clearCarts(SortedMap<String, Long> versions);

    void deleteCart(String customerId);
}
