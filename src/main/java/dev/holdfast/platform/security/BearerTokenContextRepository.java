package dev.holdfast.platform.security;

import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/**
 * Derives the security context from the {@code Authorization} header: an API key, or a shopper's JWT. The token is
 * checked only when a rule asks for it, so a public path neither rejects a bad one nor waits for the identity provider.
 */
@Component
class BearerTokenContextRepository extends CallerContextRepository {
    private static final String BEARER_PREFIX = "Bearer ";
    private static final String FAILURE_ATTRIBUTE = BearerTokenContextRepository.class.getName();

    private final ApiKeyRegistry keys;
    private final ShopperJwtAuthenticator shoppers;

    BearerTokenContextRepository(ApiKeyRegistry keys, ShopperJwtAuthenticator shoppers) {
        this.keys = keys;
        this.shoppers = shoppers;
    }

    /** Why the request has no caller, or null if its token is valid or was not checked. */
    static @Nullable ApiException getFailure(HttpServletRequest request) {
        return (ApiException) request.getAttribute(FAILURE_ATTRIBUTE);
    }

    @Override
    protected Optional<Caller> findCaller(HttpServletRequest request) {
        try {
            return Optional.of(authenticate(request.getHeader(HttpHeaders.AUTHORIZATION)));
        } catch (ApiException failure) {
            request.setAttribute(FAILURE_ATTRIBUTE, failure);
            return Optional.empty();
        }
    }

    private Caller authenticate(@Nullable String header) {
        if (header == null || !header.regionMatches(true, 0, BEARER_PREFIX, 0, BEARER_PREFIX.length())) {
            throw ErrorCode.UNAUTHENTICATED.createException("Send the header Authorization: Bearer <token>.");
        }
        String token = header.substring(BEARER_PREFIX.length()).strip();
        return keys.findByKey(token).orElseGet(() -> shoppers.authenticate(token));
    }
}
