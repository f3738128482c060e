package dev.holdfast.platform.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import dev.holdfast.support.FakeOidcProvider;
import dev.holdfast.support.TestSigningKey;
import java.time.Clock;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.security.oauth2.server.resource.autoconfigure.OAuth2ResourceServerAutoConfiguration;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.JwtDecoder;

/** Uses a provider whose only key is an EdDSA key. */
class JwtDecoderConfigurationTest {
    private static final String PREFIX = "spring.security.oauth2.resourceserver.jwt.";

    private final FakeOidcProvider provider = new FakeOidcProvider().start();
    private final String keySetSetting = PREFIX + "jwk-set-uri=" + provider.getIssuer() + "/keys";
    private final WebApplicationContextRunner runner = new WebApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(OAuth2ResourceServerAutoConfiguration.class))
            .withUserConfiguration(JwtDecoderConfiguration.class)
            .withBean(Clock.class, Clock::systemUTC)
            .withPropertyValues(PREFIX + "issuer-uri=" + provider.getIssuer());
    private String token;

    @BeforeEach
    void publishEdDsaKey() throws Exception {
        TestSigningKey key = TestSigningKey.generateKey(JWSAlgorithm.EdDSA);
        provider.removePublishedKeys();
        provider.publishKey(key);
        token = key.signToken(provider.createClaims("shopper"));
    }

    @AfterEach
    void stopProvider() {
        provider.close();
    }

    @Test
    void edDsaIsAcceptedWithDiscovery() {
        runner.run(context -> assertThat(
                        context.getBean(JwtDecoder.class).decode(token).getSubject())
                .isEqualTo("shopper"));
    }

    @Test
    void edDsaIsAcceptedWithAKeySetUri() {
        runner.withPropertyValues(keySetSetting)
                .run(context -> assertThat(
                                context.getBean(JwtDecoder.class).decode(token).getSubject())
                        .isEqualTo("shopper"));
    }

    @Test
    void configuredAlgorithmsExcludeAllOthers() {
        runner.withPropertyValues(keySetSetting, PREFIX + "jws-algorithms=RS256")
                .run(context -> {
                    JwtDecoder decoder = context.getBean(JwtDecoder.class);
                    assertThatThrownBy(() -> decoder.decode(token)).isInstanceOf(BadJwtException.class);
                });
    }
}
