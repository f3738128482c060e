package dev.holdfast.catalog;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** The units of a product that one bundle takes. A request may name it by either field, and a stored one has both. */
public record BundleComponent(
        @Nullable Long productId, @Nullable String sku, long quantity) {
    public BundleComponent {
        RequestValidation.requireIdOrSku(sku == null ? productId : null, sku);
        RequestValidation.requireRange("quantity", quantity, 1, RequestLimits.MAX_UNITS_PER_COMPONENT);
    }

    static List<BundleComponent> parseJson(@Nullable String json) {
        return json == null ? List.of() : List.of(JsonMapper.shared().readValue(json, BundleComponent[].class));
    }

    static @Nullable String formatJson(List<BundleComponent> components) {
        return components.isEmpty() ? null : JsonMapper.shared().writeValueAsString(components);
    }
}
