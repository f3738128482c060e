package dev.holdfast.upgrade;

import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;

/** A POST with an idempotency key, stored so that it can be retried byte for byte. */
record Request(String key, String path, String contentType, String body) {
    ApiResponse sendTo(ApiClient api) {
        return api.withIdempotencyKey(key)
                .withHeader("Content-Type", contentType)
                .post(path, body);
    }
}
