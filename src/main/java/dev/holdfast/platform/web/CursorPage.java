package dev.holdfast.platform.web;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One page of a list. {@code nextCursor} is null on the last. */
public record CursorPage<T>(List<T> items, @Nullable String nextCursor) {
    /** The same page, with its items replaced by one call. */
    public <R> CursorPage<R> mapItems(Function<List<T>, List<R>> loader) {
        return new CursorPage<>(items.isEmpty() ? List.of() : loader.apply(items), nextCursor);
    }
}
