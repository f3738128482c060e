package dev.holdfast.audit;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.holdfast.platform.error.ApiException;
import java.util.Locale;
import java.util.stream.Stream;

public enum ResourceType {
    PRODUCT,
    PRODUCT_GROUP,
    CATEGORY,
    LOCATION,
    ORDER,
    REFUND,
    WEBHOOK,
    API_KEY;

    private final String label = name().toLowerCase(Locale.ROOT).replace('_', '-');

    /** As in {@code product-group}. */
    @JsonValue
    public String getLabel() {
        return label;
    }

    public static ResourceType fromLabel(String label) {
        return Stream.of(values())
                .filter(type -> type.label.equals(label))
                .findAny()
                .orElseThrow(() -> ApiException.invalid(
                        "resourceType",
                        "must be one of "
                                + Stream.of(values())
                                        .map(ResourceType::getLabel)
                                        .toList()));
    }
}
