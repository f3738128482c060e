package dev.holdfast.platform.security;

import static dev.holdfast.support.ShopApiFixture.createOrderBody;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.TestApiKeys;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApiAuthorizationTest extends AbstractIntegrationTest {
    @ParameterizedTest
    @CsvSource({
        "GET, /admin/products",
        "POST, /admin/products",
        "GET, /admin/products/1",
        "PATCH, /admin/products/1",
        "DELETE, /admin/products/1",
        "POST, /admin/products/1/relist",
        "POST, /admin/categories",
        "PUT, /admin/categories/1",
        "DELETE, /admin/categories/1",
        "GET, /admin/orders",
        "POST, /admin/orders/1/ship",
        "GET, /admin/refunds",
        "POST, /admin/refunds/1/done",
        "GET, /admin/stock",
        "GET, /admin/stock/1",
        "POST, /admin/stock/receipts",
        "POST, /admin/stock/adjustments",
        "GET, /admin/ledger"
    })
    void theAdminApiNeedsAnAdminKey(String method, String path) {
        anonymous.send(method, path, null).expectProblem(401, "UNAUTHENTICATED");
        storefront.send(method, path, null).expectProblem(403, "FORBIDDEN");
    }

    @ParameterizedTest
    @CsvSource({
        "POST, /orders",
        "GET, /orders?customerId=c",
        "GET, /orders/1",
        "POST, /orders/1/cancel",
        "POST, /orders/1/hold",
        "POST, /orders/1/payments"
    })
    void ordersNeedAKey(String method, String path) {
        ApiResponse response = anonymous.send(method, path, null);

        response.expectProblem(401, "UNAUTHENTICATED");
        assertThat(response.getHeader("WWW-Authenticate")).startsWith("Bearer");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/%61dmin/ledger",
                "/admin;a=b/ledger",
                "//admin/ledger",
                "/products/../admin/ledger",
                "/ADMIN/ledger",
                "/admin/ledger/"
            })
    void aVariantOfAnAdminPathDoesNotBypassAuthorization(String path) {
        assertThat(anonymous.get(path).status()).isBetween(400, 404);
        assertThat(storefront.get(path).status()).isBetween(400, 404);
    }

    @Test
    void aKeyMustMatchInFull() {
        for (String wrong : List.of(
                TestApiKeys.ADMIN.substring(0, 30),
                TestApiKeys.ADMIN + "x",
                TestApiKeys.ADMIN.toUpperCase(Locale.ROOT),
                TestApiKeys.ADMIN + "," + TestApiKeys.NEXT_ADMIN,
                "")) {
            anonymous.withToken(wrong).get("/admin/ledger").expectProblem(401, "UNAUTHENTICATED");
        }
        anonymous
                .withHeader("Authorization", TestApiKeys.ADMIN)
                .get("/admin/ledger")
                .expectProblem(401, "UNAUTHENTICATED");
    }

    @Test
    void bothKeysWorkWhileOneReplacesTheOther() {
        anonymous.withToken(TestApiKeys.ADMIN).get("/admin/ledger").expectStatus(200);
        anonymous.withToken(TestApiKeys.NEXT_ADMIN).get("/admin/ledger").expectStatus(200);
    }

    @Test
    void anAdminMayDoWhatAStorefrontMay() {
        admin.post("/orders", createOrderBody(shop.createProduct(1).withQuantity(1)))
                .expectStatus(201);
    }

    @Test
    void theCatalogueAndReadinessNeedNoKey() {
        anonymous.get("/products").expectStatus(200);
        anonymous.get("/categories").expectStatus(200);
        anonymous.withRootPath().get("/actuator/health/readiness").expectStatus(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"env", "configprops", "heapdump"})
    void settingsAreNotExposed(String endpoint) {
        assertThat(anonymous.withRootPath().get("/actuator/" + endpoint).status())
                .isIn(401, 404);
    }
}
