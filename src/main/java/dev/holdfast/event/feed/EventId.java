package dev.holdfast.event.feed;

import dev.holdfast.platform.error.ApiException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names an event, and is the cursor that follows it. The time tells it from the same position in another database, or
 * in this one before a backup was restored.
 */
public record EventId(long position, long epochMillis) {
    private static final Pattern SYNTAX = Pattern.compile("(\\d{1,18})-([0-9a-f]{1,15})");

    public static Optional<EventId> parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        return parts.matches()
                ? Optional.of(new EventId(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2), 16)))
                : Optional.empty();
    }

    static ApiException createUnknownCursorException() {
        return ApiException.invalid("after", "must be a nextCursor of this feed");
    }

    String format() {
        return position + "-" + Long.toHexString(epochMillis);
    }
}
