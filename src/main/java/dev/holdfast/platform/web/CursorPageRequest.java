package dev.holdfast.platform.web;

import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The requested page. A cursor is the key of the last item seen, so every page costs the same. */
public record CursorPageRequest(
        @Nullable Long limit, @Nullable String cursor) {
    public CursorPageRequest {
        RequestValidation.requireRange("limit", limit, 1, 500);
    }

    /** One more than the page holds, to learn whether another follows. */
    public int getFetchSize() {
        return getPageSize() + 1;
    }

    public <K> @Nullable K parseCursor(Function<String, K> parse) {
        try {
            return cursor == null || cursor.isEmpty() ? null : parse.apply(cursor);
        } catch (IllegalArgumentException e) {
            throw ApiException.invalid("cursor", "must be a nextCursor of this list");
        }
    }

    public <T> CursorPage<T> toPage(List<T> fetched, Function<T, Object> key) {
        return fetched.size() > getPageSize()
                ? new CursorPage<>(
                        fetched.subList(0, getPageSize()),
                        key.apply(fetched.get(getPageSize() - 1)).toString())
                : new CursorPage<>(fetched, null);
    }

    private int getPageSize() {
        return limit == null ? 50 : limit.intValue();
    }
}
