package dev.holdfast.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.holdfast.platform.Sha256Hash;
import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.platform.openapi.EventData;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Units that left one location together. {@code number} is unique within the order. */
@EventData("shipment.created")
public record Shipment(
        UUID orderId,
        @JsonIgnore int number,
        String location,
        List<Item> items,
        @Nullable String carrier,
        @Nullable String trackingNumber,
        @JsonIgnore String actor,
        Instant createdAt) {
    @Schema(name = "ShipmentItem")
    public record Item(long productId, String sku, long quantity) {}

    /** Derived, so that a shipment needs no second key. */
    @com.fasterxml.jackson.annotation.JsonProperty
    public UUID id() {
        return Sha256Hash.of(
                JdbcSupport.toBytes(orderId), Integer.toString(number).getBytes(UTF_8));
    }
}
