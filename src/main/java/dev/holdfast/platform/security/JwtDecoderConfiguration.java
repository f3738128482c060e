package dev.holdfast.platform.security;

import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import dev.holdfast.platform.security.jwt.PublicKeySelector;
import dev.holdfast.platform.security.jwt.SignatureVerifierFactory;
import java.time.Clock;
import java.time.Duration;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.security.oauth2.server.resource.autoconfigure.JwkSetUriJwtDecoderBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.http.client.BufferingClientHttpRequestFactory;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.JwtTypeValidator;
import org.springframework.web.client.RestTemplate;

/** Where Holdfast departs from the defaults of the decoder that Spring Boot makes. */
@Configuration(proxyBeanMethods = false)
class JwtDecoderConfiguration {
    private static final String SETTING_PREFIX = "spring.security.oauth2.resourceserver.jwt.";
    private static final Duration PROVIDER_TIMEOUT = Duration.ofSeconds(2);

    @Bean
    JwtTimestampValidator tokensMustExpire(Clock clock) {
        JwtTimestampValidator validator = new JwtTimestampValidator();
        validator.setAllowEmptyExpiryClaim(false);
        validator.setClock(clock);
        return validator;
    }

    /** Many providers mark their access tokens as RFC 9068 says, which the default rejects. */
    @Bean
    JwtTypeValidator accessTokenTypes() {
        JwtTypeValidator validator = new JwtTypeValidator("JWT", "at+jwt", "application/at+jwt");
        validator.setAllowEmpty(true);
        return validator;
    }

    @Bean
    @SuppressWarnings("removal") // The decoder takes no newer client.
    JwkSetUriJwtDecoderBuilderCustomizer sparingProviderCalls() {
        SimpleClientHttpRequestFactory requests = new SimpleClientHttpRequestFactory();
        requests.setConnectTimeout(PROVIDER_TIMEOUT);
        requests.setReadTimeout(PROVIDER_TIMEOUT);
        RestTemplate client = new RestTemplate(new BufferingClientHttpRequestFactory(requests));
        client.getInterceptors().add(new JwksResponseCacheInterceptor());
        return decoder -> decoder.restOperations(client);
    }

    /** Accepts the algorithm of any key that the provider publishes, unless the settings list the algorithms. */
    @Bean
    JwkSetUriJwtDecoderBuilderCustomizer signatureAlgorithmCustomizer(Environment environment) {
        Binder settings = Binder.get(environment);
        if (settings.bind(SETTING_PREFIX + "jwk-set-uri", String.class).isBound()
                && settings.bind(SETTING_PREFIX + "jws-algorithms", String[].class)
                        .isBound()) {
            return _ -> {};
        }
        // Naming an algorithm skips Spring Security's discovery of them, which fails on a provider with only EdDSA
        // keys.
        return decoder -> decoder.jwsAlgorithm(SignatureAlgorithm.RS256).jwtProcessorCustomizer(processor -> {
            var defaultSelector = (JWSVerificationKeySelector<SecurityContext>) processor.getJWSKeySelector();
            processor.setJWSKeySelector(new PublicKeySelector(defaultSelector.getJWKSource()));
            processor.setJWSVerifierFactory(new SignatureVerifierFactory());
        });
    }
}
