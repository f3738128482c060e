package dev.holdfast.console;

import static dev.holdfast.support.ShopApiFixture.getId;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.EnabledIfServersAvailable;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestApiKeys;
import dev.holdfast.support.TestInfrastructure;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

class ConsoleAccessTest extends AbstractIntegrationTest {
    @Autowired
    @Qualifier("requestMappingHandlerMapping")
    private RequestMappingHandlerMapping mapping;

    @Test
    void everyPageNeedsASessionAndEveryChangeItsToken() {
        ConsoleSession anonymousSession = ConsoleSession.openLoginPage(anonymous);
        ConsoleSession staff = ConsoleSession.openLoginPage(anonymous).signIn(anonymous, TestApiKeys.ADMIN);
        List<String> testedEndpoints = new ArrayList<>();
        for (RequestMappingInfo endpoint : mapping.getHandlerMethods().keySet()) {
            String method = endpoint.getMethodsCondition().getMethods().stream()
                    .findAny()
                    .map(Enum::name)
                    .orElse("GET");
            for (String pattern : endpoint.getPatternValues()) {
                if (!pattern.startsWith("/console") || pattern.matches("/console/log(in|out)")) {
                    continue;
                }
                String path = pattern.replaceAll("\\{[^/]+}", "0");
                String type =
                        endpoint.getConsumesCondition().isEmpty() ? "application/x-www-form-urlencoded" : "text/csv";
                String body = method.equals("GET") ? null : "a=b";
                anonymousSession
                        .createScriptClient(anonymous)
                        .withHeader("Content-Type", type)
                        .send(method, path, body)
                        .expectProblem(401);
                if (body != null) {
                    ApiClient forged =
                            staff.createClientWithoutCsrfToken(anonymous).withHeader("Content-Type", type);
                    assertThat(forged.send(method, path, body).status())
                            .as(path)
                            .isEqualTo(403);
                    forged.withHeader("X-CSRF-Token", anonymousSession.csrf())
                            .send(method, path, body)
                            .expectProblem(403);
                }
                testedEndpoints.add(pattern);
            }
        }
        assertThat(testedEndpoints)
                .contains("/console", "/console/products/{id}/receipts", "/console/spreadsheets/export");
    }

    @Test
    void onlyAnAdminKeySignsInAndOnlyToAPageOfTheConsole() {
        ConsoleSession consoleSession = ConsoleSession.openLoginPage(anonymous);
        assertThat(consoleSession
                        .submitKey(anonymous, TestApiKeys.STOREFRONT, "")
                        .status())
                .isEqualTo(401);

        ApiResponse signedIn = consoleSession.submitKey(anonymous, TestApiKeys.ADMIN, "//shop.example/console");
        assertThat(signedIn.getHeader("Location")).isEqualTo("/console");
        assertThat(signedIn.headers().allValues("Set-Cookie"))
                .isNotEmpty()
                .allSatisfy(cookie -> assertThat(cookie)
                        .contains("HttpOnly", "SameSite=Lax")
                        .doesNotContain(TestApiKeys.ADMIN, consoleSession.getCookieHeader()));
        consoleSession.createScriptClient(anonymous).get("/console").expectProblem(401);
    }

    @Test
    void aSessionAuthorizesTheConsoleButNotTheApi() {
        ApiClient staff = ConsoleSession.openLoginPage(anonymous)
                .signIn(anonymous, TestApiKeys.ADMIN)
                .createScriptClient(anonymous);

        assertThat(staff.get("/console/products").getHeader("Content-Security-Policy"))
                .contains("default-src 'none'")
                .doesNotContain("unsafe");
        staff.get("/api/v1/admin/stock").expectProblem(401);
    }

    @Test
    void sessionIdFromTheDatabaseSignsNobodyIn() {
        ConsoleSession staff = ConsoleSession.openLoginPage(anonymous).signIn(anonymous, TestApiKeys.ADMIN);
        var cookies = new HashMap<>(staff.cookies());
        assertThat(cookies.put("holdfast_console_secret", "guess")).isNotNull();

        new ConsoleSession(cookies, staff.csrf())
                .createScriptClient(anonymous)
                .get("/console")
                .expectProblem(401);
    }

    @Test
    void aFormSentTwiceMovesStockOnce() {
        TestProduct item = shop.createProduct(1);
        ApiClient form = ConsoleSession.openLoginPage(anonymous)
                .signIn(anonymous, TestApiKeys.ADMIN)
                .createScriptClient(anonymous)
                .withIdempotencyKey(ShopApiFixture.createUniqueName("form"));

        form.post("/console/products/" + item.id() + "/receipts", "quantity=5").expectStatus(200);
        form.post("/console/products/" + item.id() + "/receipts", "quantity=5").expectStatus(200);

        shop.assertStock(item, 6, 0, 0);
    }

    @Test
    void aFormThatNamesNoCharsetIsReadAsUtf8() {
        TestProduct item = shop.createProduct(1);
        ApiClient form = ConsoleSession.openLoginPage(anonymous)
                .signIn(anonymous, TestApiKeys.ADMIN)
                .createScriptClient(anonymous)
                .withIdempotencyKey(ShopApiFixture.createUniqueName("form"));

        form.post("/console/products/" + item.id() + "/receipts", "quantity=5&note=%EB%A8%B8%EA%B7%B8")
                .expectStatus(200);

        assertThat(form.get("/console/products/" + item.id()).body()).contains("머그");
    }

    @Test
    void anInvalidUrlGetsAnErrorPage() {
        ApiClient staff = ConsoleSession.openLoginPage(anonymous)
                .signIn(anonymous, TestApiKeys.ADMIN)
                .createClientWithoutCsrfToken(anonymous);

        for (String page : List.of(
                "/none",
                "/products/0",
                "/products/x",
                "/orders?from=x",
                "/orders?cursor=x",
                "/products?categoryId=x")) {
            ApiResponse response = staff.get("/console" + page);
            assertThat(response.status()).as(page).isIn(400, 404);
            assertThat(response.body()).as(page).contains("Go to the overview");
        }
    }

    @Test
    @EnabledIfServersAvailable
    void aSessionIsValidOnEveryInstanceUntilSignOutOrRevocation() throws InterruptedException {
        Map<String, String> settings = TestInfrastructure.createShopSettings();
        try (ApplicationProcess one = new ApplicationProcess().withSetting(settings);
                ApplicationProcess other = new ApplicationProcess().withSetting(settings)) {
            ApplicationProcess.startAll(one, other);
            ConsoleSession staff = ConsoleSession.openLoginPage(one.createAnonymousClient())
                    .signIn(other.createAnonymousClient(), TestApiKeys.ADMIN);
            assertThat(staff.createScriptClient(one.createAnonymousClient())
                            .get("/console")
                            .body())
                    .contains("Nothing is running low", "Get to your first order");

            staff.createScriptClient(one.createAnonymousClient()).post("/console/logout", "");

            staff.createScriptClient(other.createAnonymousClient())
                    .get("/console")
                    .expectProblem(401);

            String secret = one.createShopFixture().createApiKey("clerk", "read");
            ApiClient api = other.createAnonymousClient().withToken(secret);
            await().until(() -> api.get("/admin/stock").status() == 200);
            ApiClient clerk = ConsoleSession.openLoginPage(other.createAnonymousClient())
                    .signIn(other.createAnonymousClient(), secret)
                    .createScriptClient(other.createAnonymousClient());
            assertThat(clerk.get("/console").status()).isEqualTo(200);

            one.createAdminClient()
                    .delete("/admin/api-keys/"
                            + getId(one.createAdminClient()
                                    .listAll("/admin/api-keys")
                                    .getFirst()));
            // A new key of the same name must not revive the session.
            one.createShopFixture().createApiKey("clerk", "read");
            Thread.sleep(Duration.ofSeconds(2));

            api.get("/admin/stock").expectProblem(401);
            clerk.get("/console").expectProblem(401);
        }
    }
}
