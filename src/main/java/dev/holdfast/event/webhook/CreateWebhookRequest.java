package dev.holdfast.event.webhook;

import dev.holdfast.event.EventType;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.RequestValidation;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A receiver to register. If {@code types} is absent or empty, it gets every event. */
public record CreateWebhookRequest(String url, @Nullable List<String> types) {
    public static final List<String> TYPES =
            Stream.of(EventType.values()).map(EventType::getLabel).toList();

    public CreateWebhookRequest {
        RequestValidation.requireText("url", url, RequestLimits.MAX_URL_CHARS);
        if (types != null) {
            RequestValidation.requireSize("types", types, 0, 100);
            if (!TYPES.containsAll(types)) {
                throw ApiException.invalid("types", "must be among " + String.join(", ", TYPES));
            }
            types = types.isEmpty() ? null : types.stream().distinct().toList();
        }
    }

    /** Leaves out the URL, which may hold a token. Spring logs bodies at debug level. */
    @Override
    public String toString() {
        return "NewWebhook";
    }
}
