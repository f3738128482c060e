package dev.holdfast.platform.openapi;

import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.util.List;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class OpenApiConfiguration {
    static final String SECURITY_SCHEME = "bearer";

    @Bean
    OpenAPI openApi() {
        return new OpenAPI()
                .info(new Info().title("Holdfast").version("v1").description("Times are UTC. Money is in minor units."))
                .components(new Components()
                        .addSecuritySchemes(
                                SECURITY_SCHEME,
                                new SecurityScheme()
                                        .type(SecurityScheme.Type.HTTP)
                                        .scheme("bearer")));
    }

    /** One bean fixes the order: {@link RequestCustomizer} needs every response, and the responses need the security. */
    @Bean
    OpenApiCustomizer documentCustomizer() {
        List<OpenApiCustomizer> customizers = List.of(
                new SecurityCustomizer(),
                new QueuedOrderCustomizer(),
                new ResponseCustomizer(),
                new ProblemCustomizer(),
                new EventCustomizer(),
                new RequestCustomizer());
        return api -> customizers.forEach(customizer -> customizer.customise(api));
    }
}
