package dev.holdfast.inventory.incoming;

import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.openapi.EventData;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Units that are expected at a location.
 *
 * @param fromLocation set for a transfer, whose units are on hand nowhere until they are received
 * @param note why it was closed early
 */
@EventData("incoming.changed")
public record IncomingStock(
        UUID id,
        long productId,
        String sku,
        String location,
        @Nullable String fromLocation,
        long quantity,
        long received,
        Status status,
        Instant expectedAt,
        @Nullable String reference,
        @Nullable String note,
        Instant createdAt) {
    @Schema(name = "IncomingStockStatus")
    public enum Status {
        OPEN,
        CLOSED
    }

    /** A supplier may deliver more than was ordered, but a transfer cannot. */
    IncomingStock receive(long count) {
        if (status == Status.CLOSED) {
            throw ErrorCode.INCOMING_STOCK_CLOSED.createException(
                    "The incoming stock " + id + " is closed. Receive the units without incomingId.");
        }
        if (fromLocation != null && received + count > quantity) {
            throw ErrorCode.MORE_THAN_ORDERED.createFieldException(
                    "quantity", "must be at most the " + (quantity - received) + " units that are in transit");
        }
        return withProgress(received + count, received + count < quantity ? Status.OPEN : Status.CLOSED, note);
    }

    IncomingStock close(String reason) {
        return withProgress(received, Status.CLOSED, reason);
    }

    private IncomingStock withProgress(long newReceived, Status newStatus, @Nullable String newNote) {
        return new IncomingStock(
                id,
                productId,
                sku,
                location,
                fromLocation,
                quantity,
                newReceived,
                newStatus,
                expectedAt,
                reference,
                newNote,
                createdAt);
    }
}
