package dev.holdfast.inventory;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.web.JacksonConfiguration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.annotation.JsonDeserialize;

/** A change to one product's stock that staff ask for. */
public sealed interface StockMovementRequest {
    @Nullable
    Long productId();

    @Nullable
    String sku();

    @Nullable
    String note();

    /** {@code unitCost} is in minor units of the shop's currency. */
    record Receipt(
            @Nullable Long productId,
            @Nullable String sku,
            long quantity,
            @Nullable String location,
            @Nullable String note,
            @Nullable UUID incomingId,
            @Nullable Long unitCost)
            implements StockMovementRequest {
        public Receipt {
            validateFields(productId, sku, location, note);
            RequestValidation.requireRange("quantity", quantity, 1, RequestLimits.MAX_UNITS_PER_LEVEL);
            RequestValidation.requireRange("unitCost", unitCost, 0, RequestLimits.MAX_PRICE);
        }
    }

    record Adjustment(
            @Nullable Long productId,
            @Nullable String sku,
            long quantity,
            @Nullable String location,
            String note) implements StockMovementRequest {
        public Adjustment {
            validateFields(productId, sku, location, note);
            RequestValidation.requireText("note", note, RequestLimits.MAX_NOTE_CHARS);
            RequestValidation.requireRange(
                    "quantity", quantity, -RequestLimits.MAX_UNITS_PER_LEVEL, RequestLimits.MAX_UNITS_PER_LEVEL);
            if (quantity == 0) {
                throw ApiException.invalid("quantity", "must not be 0");
            }
        }
    }

    /** The quantity on hand, now or at {@code countedAt}. With {@code expectedOnHand}, it is rejected if the level has changed since counting began. */
    record Count(
            @Nullable Long productId,
            @Nullable String sku,
            long onHand,

            @JsonDeserialize(using = JacksonConfiguration.OptionalLongDeserializer.class) @Nullable
            Long expectedOnHand,

            @Nullable String location,
            @Nullable String note,
            @Nullable Instant countedAt)
            implements StockMovementRequest {
        public Count {
            validateFields(productId, sku, location, note);
            RequestValidation.requireRange("onHand", onHand, 0, RequestLimits.MAX_UNITS_PER_LEVEL);
            RequestValidation.requireRange("expectedOnHand", expectedOnHand, 0, RequestLimits.MAX_UNITS_PER_LEVEL);
        }
    }

    record Transfer(
            @Nullable Long productId,
            @Nullable String sku,
            long quantity,
            String from,
            String to,
            @Nullable String note)
            implements StockMovementRequest {
        public Transfer {
            validateFields(productId, sku, null, note);
            RequestValidation.requireRange("quantity", quantity, 1, RequestLimits.MAX_UNITS_PER_LEVEL);
            RequestValidation.requireText("from", from, RequestLimits.MAX_LOCATION_CHARS);
            RequestValidation.requireText("to", to, RequestLimits.MAX_LOCATION_CHARS);
            if (TextNormalizer.foldCase(from).equals(TextNormalizer.foldCase(to))) {
                throw ApiException.invalid("to", "must be another location than from");
            }
        }
    }

    private static void validateFields(
            @Nullable Long productId, @Nullable String sku, @Nullable String location, @Nullable String note) {
        RequestValidation.requireIdOrSku(productId, sku);
        RequestValidation.requireOptionalText("location", location, RequestLimits.MAX_LOCATION_CHARS);
        RequestValidation.requireMaxLength("note", note, RequestLimits.MAX_NOTE_CHARS);
    }
}
