package dev.holdfast.platform.security;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.TextNormalizer;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.error.InvalidConfigurationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.security.oauth2.server.resource.autoconfigure.OAuth2ResourceServerProperties;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtDecoderInitializationException;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** Turns a JWT from the shop's identity provider into a shopper. No claim in it can make the caller anything more. */
@Component
class ShopperJwtAuthenticator {
    private static final Logger log = LoggerFactory.getLogger(ShopperJwtAuthenticator.class);
    private static final String SETTING_PREFIX = "SPRING_SECURITY_OAUTH2_RESOURCESERVER_JWT_";
    private static final Pattern JWT_SYNTAX = Pattern.compile("[\\w-]+\\.[\\w-]+\\.[\\w-]+");

    private final @Nullable JwtDecoder decoder;
    private final AtomicBoolean providerFailing = new AtomicBoolean();

    /** Shoppers who wait for a hung provider are limited, so that they cannot fill the heap. */
    private final Semaphore permits = new Semaphore(RequestLimits.MAX_CONCURRENT_REQUESTS / 2);

    ShopperJwtAuthenticator(OAuth2ResourceServerProperties settings, ObjectProvider<JwtDecoder> decoders) {
        requireComplete(settings.getJwt());
        this.decoder = decoders.getIfAvailable();
    }

    /** Spring Security leaves out any check that has no setting. */
    static void requireComplete(OAuth2ResourceServerProperties.Jwt jwt) {
        boolean issuer = StringUtils.hasText(jwt.getIssuerUri());
        boolean audience = jwt.getAudiences().stream().anyMatch(StringUtils::hasText);
        if (jwt.getPublicKeyLocation() != null) {
            throw new InvalidConfigurationException(
                    "Spring Security cannot check a token's issuer together with a public key file.",
                    "Unset " + SETTING_PREFIX + "PUBLICKEYLOCATION, and set " + SETTING_PREFIX + "ISSUERURI.");
        }
        if (!issuer && (audience || StringUtils.hasText(jwt.getJwkSetUri()))) {
            throw new InvalidConfigurationException(
                    "Shopper tokens are set up without an issuer.",
                    "Set " + SETTING_PREFIX + "ISSUERURI to the iss claim of your identity provider's tokens.");
        }
        if (issuer && !audience) {
            throw new InvalidConfigurationException(
                    "Shopper tokens are set up without an audience, so those made for other services would pass.",
                    "Set " + SETTING_PREFIX + "AUDIENCES to the aud claim of the tokens that are meant for Holdfast.");
        }
    }

    Caller authenticate(String token) {
        if (decoder == null || !JWT_SYNTAX.matcher(token).matches()) {
            throw ErrorCode.UNAUTHENTICATED.createException("The token is not one of this shop's keys.");
        }
        String subject = verifyToken(decoder, token).getSubject();
        if (subject == null || !isCustomerId(subject)) {
            throw ErrorCode.UNAUTHENTICATED.createException("The token's sub must be a customer id of at most "
                    + RequestLimits.MAX_CUSTOMER_ID_CHARS + " characters.");
        }
        return Caller.ofShopper(subject);
    }

    private Jwt verifyToken(JwtDecoder decoder, String token) {
        if (!acquirePermit()) {
            throw ApiException.busy("Too many shoppers are waiting for the identity provider.");
        }
        try {
            Jwt jwt = decoder.decode(token);
            providerFailing.set(false);
            return jwt;
        } catch (BadJwtException e) {
            throw ErrorCode.UNAUTHENTICATED.createException("The token is not valid. " + e.getMessage());
        } catch (JwtException | JwtDecoderInitializationException e) {
            if (!providerFailing.getAndSet(true)) {
                log.warn(
                        "Shopper tokens are rejected until the identity provider returns its keys: {}",
                        NestedExceptionUtils.getMostSpecificCause(e).toString());
            }
            throw ApiException.busy("The identity provider cannot be reached.");
        } finally {
            permits.release();
        }
    }

    /** The wait covers a healthy provider's response, so that fetching its keys under load rejects no request. */
    private boolean acquirePermit() {
        try {
            return permits.tryAcquire(250, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Half of a surrogate pair would be stored as a question mark, and two shoppers would become one. */
    private static boolean isCustomerId(String subject) {
        return !TextNormalizer.trimSpaces(subject).isEmpty()
                && subject.codePointCount(0, subject.length()) <= RequestLimits.MAX_CUSTOMER_ID_CHARS
                && subject.codePoints().noneMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE);
    }
}
