package dev.holdfast.platform.security;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ScopeRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.RequestMappingInfoHandlerMapping;

/** Calls each endpoint of the running service as each kind of caller. The rules are the manual's, not the code's. */
class EndpointAuthorizationTest extends AbstractIntegrationTest {

    private static final String BACK_OFFICE = "/api/v1/admin";

    /** Every endpoint outside the admin API. A new endpoint needs a line here. */
    private static final Map<String, String> RULES =
            """
            anyone       GET /api/v1/products
            anyone       GET /api/v1/products/{id}
            anyone       GET /api/v1/products/{id}/availability
            anyone       GET /api/v1/product-groups
            anyone       GET /api/v1/product-groups/{code}
            anyone       GET /api/v1/categories
            shopper      GET /api/v1/carts/{customerId}
            shopper      PUT /api/v1/carts/{customerId}/items/{productId}
            shopper      DELETE /api/v1/carts/{customerId}/items/{productId}
            shopper      POST /api/v1/carts/{customerId}/checkout
            shopper      POST /api/v1/orders
            shopper      GET /api/v1/orders
            shopper      GET /api/v1/orders/{id}
            shopper      GET /api/v1/order-requests/{id}
            shopper      POST /api/v1/orders/{id}/cancel
            storefront   POST /api/v1/orders/{id}/hold
            storefront   POST /api/v1/orders/{id}/payments
            anyone       GET /v3/api-docs
            anyone       GET /v3/api-docs.yaml
            anyone       GET /v3/api-docs/swagger-config
            anyone       GET /swagger-ui.html
            admin        GET /actuator
            metrics:read GET /actuator/prometheus
            anyone       GET /actuator/health
            anyone       GET /actuator/health/**
            """.lines().map(line -> line.split(" +", 2)).collect(toMap(rule -> rule[1], rule -> rule[0]));

    private record Endpoint(String method, String pattern, String consumes) {
        String name() {
            return method + " " + pattern;
        }

        String rule() {
            return pattern.startsWith(BACK_OFFICE)
                    ? ScopeRules.getRequiredScope(method, pattern.substring(BACK_OFFICE.length()))
                    : RULES.get(name());
        }

        boolean allows(String kind) {
            return switch (rule()) {
                case "anyone" -> true;
                case "shopper" -> kind.equals("shopper") || ScopeRules.includes(kind, "storefront");
                default -> ScopeRules.includes(kind, rule());
            };
        }

        /** Names nothing that exists and sends a broken body, so that an authorized call changes nothing. */
        ApiResponse call(ApiClient caller) {
            String path = pattern.replace("**", "readiness").replaceAll("\\{[^/]+}", "none");
            return caller.withRootPath()
                    .withHeader("Content-Type", consumes)
                    .send(method, path, method.startsWith("P") ? "\"" : null);
        }
    }

    @Autowired
    private List<RequestMappingInfoHandlerMapping> mappings;

    @Test
    void everyEndpointHasARuleAndEveryRuleAnEndpoint() {
        assertThat(listEndpoints()
                        .filter(endpoint -> !endpoint.pattern().startsWith(BACK_OFFICE))
                        .map(Endpoint::name)
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(RULES.keySet());
    }

    @TestFactory
    Stream<DynamicTest> eachCallerGetsWhatTheRuleSays() {
        Map<ApiClient, String> callers = new HashMap<>(Map.of(
                anonymous, "anyone", createShopperClient("none"), "shopper", storefront, "storefront", admin, "admin"));
        ScopeRules.SCOPES.forEach(
                scope -> callers.put(anonymous.withToken(shop.createApiKey(createUniqueName("key"), scope)), scope));
        return listEndpoints()
                .map(endpoint -> DynamicTest.dynamicTest(endpoint.name(), () -> {
                    String rule = endpoint.rule();
                    assertThat(rule).as("the rule for %s", endpoint.name()).isNotNull();
                    callers.forEach((caller, kind) -> {
                        ApiResponse response = endpoint.call(caller);
                        if (endpoint.allows(kind)) {
                            assertThat(response.status())
                                    .as("%s: %s", kind, response)
                                    .isNotIn(401, 403, 405, 415);
                        } else {
                            response.expectProblem(kind.equals("anyone") ? 401 : 403);
                        }
                    });
                    if (!rule.equals("anyone")) {
                        endpoint.call(anonymous.withToken("not-a-key-of-this-or-any-shop"))
                                .expectProblem(401, "UNAUTHENTICATED");
                    }
                }));
    }

    private Stream<Endpoint> listEndpoints() {
        return mappings.stream()
                .flatMap(mapping -> mapping.getHandlerMethods().keySet().stream())
                .flatMap(EndpointAuthorizationTest::getMappingEndpoints)
                // The console has sessions instead, and ConsoleAccessTest covers it.
                .filter(endpoint -> !endpoint.pattern().startsWith("/console"))
                .distinct();
    }

    private static Stream<Endpoint> getMappingEndpoints(RequestMappingInfo mapping) {
        Set<RequestMethod> methods = mapping.getMethodsCondition().getMethods();
        String consumes = mapping.getConsumesCondition().getConsumableMediaTypes().stream()
                .map(Object::toString)
                .findFirst()
                .orElse("application/json");
        return (methods.isEmpty() ? Set.of(RequestMethod.GET) : methods)
                .stream()
                        .flatMap(method -> mapping.getPatternValues().stream()
                                .map(pattern -> new Endpoint(method.name(), pattern, consumes)));
    }
}
