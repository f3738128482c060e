package dev.holdfast.platform.security;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.PathContainer;
import org.springframework.security.core.Authentication;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/**
 * Who may call a path of the API. The first rule that matches applies, and a path with none is denied.
 *
 * @param method the only method that the rule covers, or null for all
 * @param scope null if the path is public
 * @param allowsShoppers whether a shopper's token is accepted instead of a key with {@code scope}
 */
public record AccessRule(
        @Nullable HttpMethod method,
        PathPattern path,
        @Nullable Scope scope,
        boolean allowsShoppers) {
    /** The busiest paths come first. */
    private static final List<AccessRule> API = Stream.of(
                    allowShoppers("/api/v1/orders"),
                    allowReading(
                            null,
                            "/api/v1/products/{id}",
                            "/api/v1/products",
                            "/api/v1/categories",
                            "/api/v1/products/{id}/availability",
                            "/api/v1/product-groups",
                            "/api/v1/product-groups/{code}"),
                    allow(Scope.STOREFRONT, "/api/v1/orders/{id}/payments", "/api/v1/orders/{id}/hold"),
                    allowShoppers(
                            "/api/v1/orders/{id}",
                            "/api/v1/orders/{id}/cancel",
                            "/api/v1/order-requests/{id}",
                            "/api/v1/carts/{customerId}",
                            "/api/v1/carts/{customerId}/items/{productId}",
                            "/api/v1/carts/{customerId}/checkout"),
                    allowBackOffice(Scope.ADMIN, "api-keys/**", "webhooks/**", "audit-log", "customers/**"),
                    allowReading(Scope.READ, "/api/v1/admin/**"),
                    allowBackOffice(
                            Scope.CATALOG_WRITE,
                            "products/**",
                            "product-groups/**",
                            "categories/**",
                            "imports/products"),
                    allowBackOffice(
                            Scope.STOCK_WRITE,
                            "stock/**",
                            "incoming-stock/**",
                            "locations/**",
                            "imports/stock",
                            "reconciliations"),
                    allowBackOffice(
                            Scope.FULFILMENT_WRITE,
                            "orders/{id}",
                            "orders/{id}/ship",
                            "orders/{id}/shipments",
                            "orders/{id}/reallocations",
                            "orders/{id}/exchanges"),
                    allowBackOffice(
                            Scope.REFUNDS_WRITE,
                            "refunds/**",
                            "orders/{id}/refunds",
                            "orders/{id}/removals",
                            "orders/{id}/returns"),
                    allowBackOffice(Scope.ADMIN, "**"),
                    allowReading(
                            null,
                            "/",
                            "/assets/**",
                            "/webjars/**",
                            "/swagger-ui.html",
                            "/swagger-ui/**",
                            "/v3/api-docs/**",
                            "/v3/api-docs.yaml"))
            .flatMap(rules -> rules)
            .toList();

    public static Optional<AccessRule> findRule(HttpMethod method, PathContainer path) {
        HttpMethod effectiveMethod = method.equals(HttpMethod.HEAD) ? HttpMethod.GET : method;
        for (AccessRule rule : API) {
            if ((rule.method == null || rule.method.equals(effectiveMethod)) && rule.path.matches(path)) {
                return Optional.of(rule);
            }
        }
        return Optional.empty();
    }

    /** A public path does not ask for {@code authentication}, so its token is never checked. */
    boolean isGrantedTo(Supplier<? extends @Nullable Authentication> authentication) {
        if (scope == null) {
            return true;
        }
        Authentication token = authentication.get();
        return token != null
                && token.getPrincipal() instanceof Caller caller
                && (caller.isShopper() ? allowsShoppers : caller.hasScope(scope));
    }

    /** A sentence for the OpenAPI document and for a 403. */
    public String describeRequirement() {
        return scope == null
                ? "Needs no token."
                : "Needs a key with the scope " + scope.getLabel() + (allowsShoppers ? ", or a shopper's token." : ".");
    }

    private static Stream<AccessRule> allow(Scope scope, String... paths) {
        return parsePatterns(paths).map(path -> new AccessRule(null, path, scope, false));
    }

    private static Stream<AccessRule> allowBackOffice(Scope scope, String... relativePaths) {
        return Stream.of(relativePaths).flatMap(path -> allow(scope, "/api/v1/admin/" + path));
    }

    private static Stream<AccessRule> allowShoppers(String... paths) {
        return parsePatterns(paths).map(path -> new AccessRule(null, path, Scope.STOREFRONT, true));
    }

    private static Stream<AccessRule> allowReading(@Nullable Scope scope, String... paths) {
        return parsePatterns(paths).map(path -> new AccessRule(HttpMethod.GET, path, scope, false));
    }

    private static Stream<PathPattern> parsePatterns(String... paths) {
        return Stream.of(paths).map(PathPatternParser.defaultInstance::parse);
    }
}
