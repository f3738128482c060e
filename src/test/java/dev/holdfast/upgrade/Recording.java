package dev.holdfast.upgrade;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The released jar's responses just before it was stopped. {@code responses} maps the path of a GET to its body. */
record Recording(
        Instant recordedAt,
        Map<String, JsonNode> responses,
        List<Retry> retries,
        Request interruptedImport,
        String webhookSecret,
        List<JsonNode> webhookBacklog) {

    /** The response to a repetition of a completed request. */
    record Retry(Request request, int status, JsonNode response) {}
}
