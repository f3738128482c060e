package dev.holdfast.platform.security;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.FakeOidcProvider;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CorsTest extends AbstractIntegrationTest {
    private static final String ALLOWED = "Access-Control-Allow-Origin";

    @Test
    void aListedOriginMaySendATokenAndAnIdempotencyKey() {
        ApiResponse response = sendPreflight(ORIGIN, "/orders");

        assertThat(response.status()).isEqualTo(200);
        assertThat(response.getHeader(ALLOWED)).isEqualTo(ORIGIN);
        assertThat(response.getHeader("Access-Control-Allow-Headers")).contains("authorization", "idempotency-key");
        assertThat(response.getHeader("Access-Control-Allow-Credentials")).isNull();
    }

    @Test
    void errorResponsesHaveCorsHeaders() {
        ApiClient page = anonymous.withHeader("Origin", ORIGIN);
        List<ApiResponse> responses = List.of(
                page.get("/products"),
                page.get("/orders"),
                page.get("/nothing"),
                page.withToken(FakeOidcProvider.getSharedInstance().createToken("c"))
                        .post("/orders/1/hold"),
                // Rejected before the handler runs, as on overload.
                page.get("/products?q=%00"));

        assertThat(responses).extracting(ApiResponse::status).containsExactly(200, 401, 404, 403, 400);
        assertThat(responses).allSatisfy(response -> {
            assertThat(response.getHeader(ALLOWED)).isEqualTo(ORIGIN);
            assertThat(response.getHeader("Access-Control-Expose-Headers")).contains("Retry-After");
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"https://other.example", "http://shop.example", "https://shop.example.other.example", "null"})
    void otherOriginsAreRejected(String origin) {
        assertThat(sendPreflight(origin, "/orders").getHeader(ALLOWED)).isNull();
        assertThat(anonymous.withHeader("Origin", origin).get("/products").getHeader(ALLOWED))
                .isNull();
    }

    @Test
    void theAdminApiRejectsEveryOrigin() {
        assertThat(sendPreflight(ORIGIN, "/admin/products").getHeader(ALLOWED)).isNull();
    }

    private ApiResponse sendPreflight(String origin, String path) {
        return anonymous
                .withHeader("Origin", origin)
                .withHeader("Access-Control-Request-Method", "POST")
                .withHeader("Access-Control-Request-Headers", "authorization,content-type,idempotency-key")
                .send("OPTIONS", path, null);
    }
}
