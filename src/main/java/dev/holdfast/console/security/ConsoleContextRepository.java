package dev.holdfast.console.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.holdfast.platform.Sha256Hash;
import dev.holdfast.platform.security.ApiKeyRegistry;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.security.CallerContextRepository;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.web.util.WebUtils;

/**
 * Stores the key's id in the session, so that revoking the key ends the login. The session id is in the database, so
 * a login also needs a secret cookie, stored only as a hash: a leaked backup cannot authenticate.
 */
final class ConsoleContextRepository extends CallerContextRepository {
    static final Duration LOGIN_DURATION = Duration.ofHours(12);

    private static final String SECRET_COOKIE = "holdfast_console_secret";
    private static final String KEY_ID = "keyId";
    private static final String SECRET_HASH = "secretHash";

    private final ApiKeyRegistry keys;

    ConsoleContextRepository(ApiKeyRegistry keys) {
        this.keys = keys;
    }

    /** Behind a load balancer that ends TLS, only the browser's own header shows that it uses HTTPS. */
    static boolean isHttps(HttpServletRequest request) {
        return request.isSecure()
                || String.valueOf(request.getHeader(HttpHeaders.ORIGIN)).startsWith("https:");
    }

    @Override
    protected Optional<Caller> findCaller(HttpServletRequest request) {
        Cookie secret = WebUtils.getCookie(request, SECRET_COOKIE);
        HttpSession session = secret == null ? null : request.getSession(false);
        boolean isValid = secret != null
                && session != null
                && System.currentTimeMillis() - session.getCreationTime() < LOGIN_DURATION.toMillis()
                && hashSecret(secret.getValue()).equals(session.getAttribute(SECRET_HASH));
        return isValid ? keys.findById((String) requireNonNull(session).getAttribute(KEY_ID)) : Optional.empty();
    }

    @Override
    public void saveContext(SecurityContext context, HttpServletRequest request, HttpServletResponse response) {
        if (context.getAuthentication() != null && context.getAuthentication().getPrincipal() instanceof Caller staff) {
            String secret = UUID.randomUUID().toString();
            HttpSession session = request.getSession();
            session.setAttribute(KEY_ID, staff.id());
            session.setAttribute(SECRET_HASH, hashSecret(secret));
            response.addHeader(
                    HttpHeaders.SET_COOKIE,
                    ResponseCookie.from(SECRET_COOKIE, secret)
                            .path(request.getContextPath() + "/console")
                            .httpOnly(true)
                            .secure(isHttps(request))
                            .sameSite("Lax")
                            .build()
                            .toString());
        }
    }

    private static String hashSecret(String secret) {
        return Sha256Hash.of(secret.getBytes(UTF_8)).toString();
    }
}
