package dev.holdfast.order.queue;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.holdfast.order.OrderView;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A queued request. {@code order} is set once it is placed, and {@code problem} once it is rejected. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record OrderRequestView(
        String id,
        Status status,
        @Nullable OrderView order,
        @Nullable Map<String, Object> problem) {
    @Schema(name = "OrderRequestStatus")
    public enum Status {
        QUEUED,
        PLACED,
        REJECTED
    }
}
