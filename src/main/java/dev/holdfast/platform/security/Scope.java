package dev.holdfast.platform.security;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.holdfast.platform.error.ApiException;
import java.util.Locale;
import java.util.stream.Stream;

/** What a key may do. Each is a Spring Security authority, such as {@code SCOPE_stock:write}. */
public enum Scope {
    ADMIN,
    STOREFRONT,
    READ,
    CATALOG_WRITE,
    STOCK_WRITE,
    FULFILMENT_WRITE,
    REFUNDS_WRITE,
    METRICS_READ;

    private final String label = name().toLowerCase(Locale.ROOT).replace('_', ':');
    private final String authority = "SCOPE_" + label;

    /** As in {@code stock:write}. */
    @JsonValue
    public String getLabel() {
        return label;
    }

    public String getAuthority() {
        return authority;
    }

    public static Scope fromLabel(String label) {
        return Stream.of(values())
                .filter(scope -> scope.label.equals(label))
                .findAny()
                .orElseThrow(() -> ApiException.invalid("scopes", "has the unknown scope " + label));
    }

    public boolean includes(Scope other) {
        return this == other || this == ADMIN || (other == READ && label.endsWith(":write"));
    }
}
