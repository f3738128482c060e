package dev.holdfast.console.web;

import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.security.Scope;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriComponentsBuilder;

/** Request data that every template reads as {@code context}. */
public record PageContext(
        String csrf,
        Instant now,
        String path,
        String query,
        @Nullable Caller caller) {
    public static final String CSRF_HEADER = "X-CSRF-Token";

    /** Whether the viewer's key has the scope with this label. */
    public boolean can(String scope) {
        return caller != null && caller.hasScope(Scope.fromLabel(scope));
    }

    public boolean isIn(String section) {
        return section.isEmpty() ? path.equals("/console") : path.startsWith("/console" + section);
    }

    public boolean isPastFirstPage() {
        return UriComponentsBuilder.newInstance()
                .query(query)
                .build()
                .getQueryParams()
                .containsKey("cursor");
    }

    /** A link to another page of the same list. Without a cursor, to its first. */
    public String pageAt(@Nullable String cursor) {
        String link = UriComponentsBuilder.newInstance()
                .query(query)
                .replaceQueryParam("cursor", Stream.ofNullable(cursor).toList())
                .build()
                .toUriString();
        return link.isEmpty() ? "?" : link;
    }
}
