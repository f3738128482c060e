package dev.holdfast.event.feed;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import tools.jackson.databind.JsonNode;

/** An event with its position in the feed. Its type is text, since a newer instance may have written it. */
public record FeedEvent(long position, String type, String key, Instant at, JsonNode data) {
    /** What the feed and Kafka show. */
    @Schema(name = "Event")
    public record View(
            String id,
            String type,
            Instant at,
            @Schema(implementation = Object.class) JsonNode data) {}

    public String getId() {
        return new EventId(position, at.toEpochMilli()).format();
    }

    public View toView() {
        return new View(getId(), type, at, data);
    }
}
