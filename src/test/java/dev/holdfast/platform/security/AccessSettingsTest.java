package dev.holdfast.platform.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.error.InvalidConfigurationException;
import dev.holdfast.support.FakeOidcProvider;
import dev.holdfast.support.PortAllocator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.security.oauth2.server.resource.autoconfigure.OAuth2ResourceServerAutoConfiguration;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;

class AccessSettingsTest {
    private static final String JWT = "spring.security.oauth2.resourceserver.jwt.";

    private final WebApplicationContextRunner service = new WebApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(OAuth2ResourceServerAutoConfiguration.class))
            .withBean(ShopperJwtAuthenticator.class);

    @ParameterizedTest
    @CsvSource({
        "issuer-uri, AUDIENCES",
        "jwk-set-uri, ISSUERURI",
        "audiences, ISSUERURI",
        "public-key-location, PUBLICKEYLOCATION"
    })
    void incompleteTokenSettingsFailStartup(String configuredProperty, String expectedProperty) {
        service.withPropertyValues(JWT + configuredProperty + "=http://" + PortAllocator.LOOPBACK + ":"
                        + PortAllocator.allocatePort())
                .run(context -> assertThat(context)
                        .getFailure()
                        .rootCause()
                        .isInstanceOf(InvalidConfigurationException.class)
                        .hasMessageContaining(expectedProperty));
    }

    @Test
    void withoutTokenSettingsThereAreNoShoppers() {
        String token = new FakeOidcProvider().createToken("ann");

        service.run(context -> assertThatThrownBy(
                        () -> context.getBean(ShopperJwtAuthenticator.class).authenticate(token))
                .isInstanceOfSatisfying(
                        ApiException.class,
                        rejection -> assertThat(rejection.getCode()).isEqualTo(ErrorCode.UNAUTHENTICATED)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "null", "shop.example", "https://*.shop.example", "https://shop.example/cart"})
    void anOriginMustBeWrittenInFull(String origin) {
        assertThatThrownBy(() -> CorsFilterConfiguration.createRules(List.of(origin)))
                .isInstanceOf(InvalidConfigurationException.class);
    }
}
