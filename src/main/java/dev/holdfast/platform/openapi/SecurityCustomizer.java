package dev.holdfast.platform.openapi;

import dev.holdfast.platform.security.AccessRule;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.PathContainer;

/** States who may call each operation, from the rules that Spring Security enforces. */
final class SecurityCustomizer implements OpenApiCustomizer {
    @Override
    public void customise(OpenAPI api) {
        api.getPaths()
                .forEach((path, item) -> item.readOperationsMap().forEach((method, operation) -> {
                    AccessRule rule = AccessRule.findRule(
                                    HttpMethod.valueOf(method.name()), PathContainer.parsePath(path))
                            .orElseThrow();
                    if (rule.scope() != null) {
                        operation.addSecurityItem(
                                new SecurityRequirement().addList(OpenApiConfiguration.SECURITY_SCHEME));
                        operation.description(rule.describeRequirement());
                    }
                }));
    }
}
