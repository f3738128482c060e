package dev.holdfast.console;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ScopeRules;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.JsonNode;

/** What each scope may do in the console, and that its pages offer nothing else. */
class ConsoleScopeTest extends AbstractMultiLocationTest {
    private static final Pattern POST_TARGET = Pattern.compile("method=\"post\" action=\"/console(/[^\"]*)\"");
    private static final Pattern LINK_TARGET = Pattern.compile("href=\"/console(/[^\"?]*)");
    private static final Pattern DIALOG_OPENER = Pattern.compile("commandfor=\"([^\"]+)\"");

    @Autowired
    @Qualifier("requestMappingHandlerMapping")
    private RequestMappingHandlerMapping mapping;

    @ParameterizedTest
    @ValueSource(strings = {"admin", "read", "catalog:write", "stock:write", "fulfilment:write", "refunds:write"})
    void eachEndpointAllowsExactlyItsScope(String scope) {
        ApiClient staff = signIn(scope);
        for (RequestMappingInfo endpoint : mapping.getHandlerMethods().keySet()) {
            for (String pattern : endpoint.getPatternValues()) {
                if (pattern.startsWith("/console") && !pattern.matches("/console/(login|spreadsheets/import)")) {
                    String method = endpoint.getMethodsCondition()
                            .getMethods()
                            .iterator()
                            .next()
                            .name();
                    String path = pattern.replaceAll("\\{[^/]+}", "0");

                    ApiResponse response = staff.send(method, path, method.equals("GET") ? null : "a=b");

                    assertThat(response.status() != 403)
                            .as("%s", response)
                            .isEqualTo(isAllowed(scope, method, path.substring("/console".length())));
                }
            }
        }
        for (var kind :
                Map.of("STOCK", "stock:write", "PRODUCTS", "catalog:write").entrySet()) {
            ApiResponse response = staff.withHeader("Content-Type", "text/csv")
                    .post("/console/spreadsheets/import?charset=UTF-8&kind=" + kind.getKey(), "sku,on_hand,price\n");
            assertThat(response.status())
                    .as("%s", response)
                    .isEqualTo(ScopeRules.includes(scope, kind.getValue()) ? 200 : 403);
        }
    }

    @Test
    void pagesOfferExactlyTheActionsOfTheScope() {
        TestProduct item = shop.createProduct(9);
        JsonNode order = shop.placePaidOrder(item.withQuantity(3));
        shop.postToOrder(order, "refunds", Map.of("amount", 1, "reason", "GOODWILL"))
                .expectStatus(201);
        String group = createUniqueName("group");
        admin.post("/admin/product-groups", Map.of("code", group, "name", "Group"))
                .expectStatus(201);
        List<String> pages = List.of(
                "",
                "/products",
                "/products/" + item.id(),
                "/groups",
                "/groups/" + group,
                "/categories",
                "/locations",
                "/incoming",
                "/reconciliation",
                "/orders/" + getId(order));
        Map<String, ApiClient> sessions = Stream.of(
                        "read", "catalog:write", "stock:write", "fulfilment:write", "refunds:write")
                .collect(toMap(scope -> scope, this::signIn));
        ApiClient adminSession = signIn("admin");

        for (String page : pages) {
            List<String> allActions =
                    findAll(POST_TARGET, adminSession.get("/console" + page).body());
            sessions.forEach((scope, staff) -> {
                String html = staff.get("/console" + page).body();
                assertThat(findAll(POST_TARGET, html))
                        .as("%s on %s", scope, page)
                        .contains("/logout")
                        .isEqualTo(allActions.stream()
                                .filter(path -> path.equals("/logout") || isAllowed(scope, "POST", path))
                                .toList());
                assertThat(findAll(LINK_TARGET, html))
                        .as("%s on %s", scope, page)
                        .allMatch(path -> isAllowed(scope, "GET", path));
                assertThat(findAll(DIALOG_OPENER, html))
                        .allSatisfy(id -> assertThat(html).contains("<dialog id=\"" + id + "\""));
                assertThat(html).doesNotContain("Latest changes by staff");
            });
        }
        assertThat(adminSession.get("/console/products/" + item.id()).body()).contains("Product created", "$12.00");
        assertThat(adminSession.get("/console/orders/" + getId(order)).body()).contains("Order refunded", "$0.01");
    }

    @ParameterizedTest
    @ValueSource(strings = {"storefront", "metrics:read"})
    void aKeyThatCannotReadCannotSignIn(String scope) {
        assertThat(ConsoleSession.openLoginPage(anonymous)
                        .submitKey(anonymous, shop.createApiKey(createUniqueName("key"), scope), "")
                        .status())
                .isEqualTo(401);
    }

    private ApiClient signIn(String scope) {
        return ConsoleSession.openLoginPage(anonymous)
                .signIn(anonymous, shop.createApiKey(createUniqueName("key"), scope))
                .createScriptClient(anonymous);
    }

    private static boolean isAllowed(String scope, String method, String path) {
        return ScopeRules.includes(scope, ScopeRules.getRequiredScope(method, path));
    }

    private static List<String> findAll(Pattern pattern, String html) {
        return pattern.matcher(html).results().map(match -> match.group(1)).toList();
    }
}
