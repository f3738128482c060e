package dev.holdfast.platform.web;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.jackson.JacksonComponent;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.io.SerializedString;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;

/** Writes times in JSON. A batch's orders share theirs, and formatting them is a quarter of the cost of a response. */
@JacksonComponent
class CachingInstantSerializer extends ValueSerializer<Instant> {
    private record Formatted(Instant time, SerializedString text) {}

    /** Threads may overwrite each other's entries, which only costs them the saving. */
    private final @Nullable Formatted[] recent = new Formatted[61];

    @Override
    public void serialize(Instant time, JsonGenerator json, SerializationContext context) {
        int slot = Math.floorMod(time.hashCode(), recent.length);
        Formatted formatted = recent[slot];
        if (formatted == null || !formatted.time().equals(time)) {
            formatted = new Formatted(time, new SerializedString(time.toString()));
            recent[slot] = formatted;
        }
        json.writeString(formatted.text());
    }
}
