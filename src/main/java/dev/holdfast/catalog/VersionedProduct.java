package dev.holdfast.catalog;

import dev.holdfast.platform.error.ErrorCode;
import java.util.function.LongPredicate;

/** One version of a product, safe to share between threads. */
public record VersionedProduct(long id, long version, boolean discontinued, ProductDetails details) {
    /** Whether callers without a key may see it. */
    public boolean isListed() {
        return !discontinued && !details.draft();
    }

    /** Throws {@code STALE_EDIT} unless {@code isExpectedVersion} accepts this version. */
    public void requireMatchingVersion(LongPredicate isExpectedVersion) {
        if (!isExpectedVersion.test(version)) {
            throw ErrorCode.STALE_EDIT.createException(
                    "The product was edited since you read it. Read it again, then repeat your edit.");
        }
    }
}
