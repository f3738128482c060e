package dev.holdfast.platform;

import dev.holdfast.platform.error.ErrorCode;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * The version of a resource that a person saw before they acted. The console binds it for a request, and a service checks
 * it under its lock. A version is a digest of the resource's record, so the resource needs no column for it.
 *
 * @param digest null if the caller expects no version
 */
public record ExpectedVersion(@Nullable String digest) {
    private static final ScopedValue<ExpectedVersion> CURRENT = ScopedValue.newInstance();
    private static final ExpectedVersion ANY = new ExpectedVersion(null);

    public static ExpectedVersion getCurrent() {
        return CURRENT.orElse(ANY);
    }

    public static String createDigest(Record resource) {
        return Sha256Hash.of(JsonMapper.shared().writeValueAsBytes(resource)).toString();
    }

    /** Makes this the current one for whatever the result runs. */
    public ScopedValue.Carrier bind() {
        return ScopedValue.where(CURRENT, this);
    }

    /** {@code description} is the message, as in "The refund is now done". */
    public void requireMatch(Record resource, String description) {
        if (digest != null && !digest.equals(createDigest(resource))) {
            throw ErrorCode.STALE_EDIT.createException(description + ".");
        }
    }
}
