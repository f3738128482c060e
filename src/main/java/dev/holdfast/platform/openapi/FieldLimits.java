package dev.holdfast.platform.openapi;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.security.Scope;
import io.swagger.v3.oas.models.media.Schema;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The documented limits of request fields: a string's length, a collection's size or a number's value. A key is a field
 * name, which applies in every body, or {@code owner.name}, where the owner is a schema or a parameter location.
 */
final class FieldLimits {
    private record Limit(long min, long max) {}

    private static final Set<String> PARAMETER_LOCATIONS = Set.of("path", "query", "header");
    private static final Map<String, Limit> LIMITS = new HashMap<>();

    static {
        addLimit(
                1,
                RequestLimits.MAX_SKU_CHARS,
                "sku",
                "replacementSku",
                "barcode",
                "groupCode",
                "limitGroup",
                "ProductGroup.code",
                "UpdateProductGroupRequest.code");
        addLimit(1, RequestLimits.MAX_LOCATION_CHARS, "location", "fromLocation", "from", "to", "code");
        addLimit(1, RequestLimits.MAX_CUSTOMER_ID_CHARS, "customerId", "path.customerId");
        addLimit(1, RequestLimits.MAX_NAME_CHARS, "name", "label", "carrier", "line1", "city", "country");
        addLimit(0, RequestLimits.MAX_NAME_CHARS, "line2", "region", "postalCode", "phone", "query.q");
        addLimit(
                1,
                RequestLimits.MAX_REFERENCE_CHARS,
                "reference",
                "paymentReference",
                "trackingNumber",
                "header.Idempotency-Key");
        addLimit(0, RequestLimits.MAX_NOTE_CHARS, "note");
        addLimit(
                1,
                RequestLimits.MAX_NOTE_CHARS,
                "Adjustment.note",
                "RefundNoteRequest.note",
                "CloseIncomingStockRequest.note");
        addLimit(1, RequestLimits.MAX_URL_CHARS, "url");
        addLimit(0, RequestLimits.MAX_URL_CHARS, "imageUrl");
        addLimit(0, RequestLimits.MAX_DESCRIPTION_CHARS, "description");
        addLimit(1, RequestLimits.MAX_LINES_PER_ORDER, "items");
        addLimit(0, RequestLimits.MAX_CHARGES_PER_ORDER, "charges");
        addLimit(0, RequestLimits.MAX_COMPONENTS_PER_BUNDLE, "components");
        addLimit(0, 100, "types");
        addLimit(1, 64, "CreateApiKeyRequest.name");
        addLimit(1, Scope.values().length, "scopes");
        addLimit(0, RequestLimits.MAX_METADATA_ENTRIES, "metadata");
        addLimit(0, RequestLimits.MAX_OPTIONS_PER_PRODUCT, "options");
        addLimit(1, RequestLimits.MAX_UNITS_PER_LINE, "quantity");
        addLimit(1, RequestLimits.MAX_UNITS_PER_COMPONENT, "BundleComponent.quantity");
        addLimit(
                1,
                RequestLimits.MAX_UNITS_PER_LEVEL,
                "Receipt.quantity",
                "Transfer.quantity",
                "CreateIncomingStockRequest.quantity",
                "limitPerCustomer");
        addLimit(-RequestLimits.MAX_UNITS_PER_LEVEL, RequestLimits.MAX_UNITS_PER_LEVEL, "Adjustment.quantity");
        addLimit(
                0,
                RequestLimits.MAX_UNITS_PER_LEVEL,
                "stock",
                "onHand",
                "expectedOnHand",
                "safetyStock",
                "lowStockAt",
                "backorderLimit");
        addLimit(0, RequestLimits.MAX_PRICE, "price", "unitPrice", "unitCost");
        addLimit(0, RequestLimits.MAX_ORDER_TOTAL, "amount", "discount", "tax", "expectedTotal", "refundAmount");
        addLimit(1, RequestLimits.MAX_ORDER_TOTAL, "CreateRefundRequest.amount");
        addLimit(-RequestLimits.MAX_ORDER_TOTAL, RequestLimits.MAX_ORDER_TOTAL, "Charge.amount");
        addLimit(1, RequestLimits.MAX_HOLD_SECONDS, "holdSeconds");
        addLimit(Integer.MIN_VALUE, Integer.MAX_VALUE, "priority");
        addLimit(1, 500, "query.limit");
        addLimit(0, RequestLimits.MAX_METADATA_VALUE_CHARS, "metadata.*");
        addLimit(1, RequestLimits.MAX_OPTION_CHARS, "options.*");
    }

    private FieldLimits() {}

    /** Returns a copy of {@code schema} with the field's limit, or {@code schema} itself if the field has none. */
    static Schema<?> applyLimit(String owner, String name, Schema<?> schema) {
        Limit limit =
                LIMITS.getOrDefault(owner + "." + name, PARAMETER_LOCATIONS.contains(owner) ? null : LIMITS.get(name));
        if (limit == null) {
            return schema;
        }
        Schema<?> copy = Schemas.copySchema(schema);
        if (Schemas.hasType(copy, "integer")) {
            copy.minimum(BigDecimal.valueOf(limit.min())).maximum(BigDecimal.valueOf(limit.max()));
        } else if (Schemas.hasType(copy, "array")) {
            copy.minItems(Math.toIntExact(limit.min())).maxItems(Math.toIntExact(limit.max()));
        } else if (copy.getAdditionalProperties() instanceof Schema<?> values) {
            copy.maxProperties(Math.toIntExact(limit.max())).additionalProperties(applyLimit(name, "*", values));
        } else if (Schemas.hasType(copy, "string") && copy.getFormat() == null) {
            copy.minLength(Math.toIntExact(limit.min())).maxLength(Math.toIntExact(limit.max()));
        }
        return copy;
    }

    private static void addLimit(long min, long max, String... keys) {
        Stream.of(keys).forEach(key -> LIMITS.put(key, new Limit(min, max)));
    }
}
