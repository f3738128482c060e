package dev.holdfast.platform.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.platform.security.ApiKeyRegistry;
import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.PrometheusSnapshot;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class HttpMetricsTest extends AbstractIntegrationTest {
    @Test
    void requestsAreCountedByRouteAndStatusAndNoTagComesFromTheClient() {
        TestProduct mug = shop.createProduct(1);
        String unknownPath = ShopApiFixture.createUniqueName("unknown");
        PrometheusSnapshot before = PrometheusSnapshot.of(admin);

        anonymous.get(mug.getPath()).expectStatus(200);
        anonymous.get("/products/999999999").expectStatus(404);
        anonymous.get("/admin/webhooks").expectStatus(401);
        admin.get("/" + unknownPath);
        admin.send("PURGE", "/products", null);

        // A request is recorded after its response is sent.
        await().untilAsserted(() -> {
            PrometheusSnapshot after = PrometheusSnapshot.of(admin);
            assertThat(after.getIncrease(before, formatSeries("SUCCESS", 200, "/api/v1/products/{id}")))
                    .isEqualTo(1);
            assertThat(after.getIncrease(before, formatSeries("CLIENT_ERROR", 404, "/api/v1/products/{id}")))
                    .isEqualTo(1);
            assertThat(after.getIncrease(before, formatSeries("CLIENT_ERROR", 401, "/api/v1/admin/webhooks")))
                    .isEqualTo(1);
            assertThat(after.text()).contains("method=\"UNKNOWN\"").doesNotContain(unknownPath, "PURGE");
        });
    }

    @Test
    void theStandardSettingsRemoveTheFilter(@Autowired ApiKeyRegistry keys) {
        var runner = new ApplicationContextRunner()
                .withBean(SimpleMeterRegistry.class)
                .withBean(ApiKeyRegistry.class, () -> keys)
                .withUserConfiguration(HttpMetricsFilter.class)
                .withPropertyValues("management.observations.enable.http.server.requests=false");

        runner.run(context -> assertThat(context).hasSingleBean(HttpMetricsFilter.class));
        runner.withPropertyValues("management.metrics.enable.http.server.requests=false")
                .run(context -> assertThat(context).doesNotHaveBean(HttpMetricsFilter.class));
        runner.withPropertyValues("management.observations.enable.http.server.requests=true")
                .run(context -> assertThat(context).doesNotHaveBean(HttpMetricsFilter.class));
    }

    private static String formatSeries(String outcome, int status, String uri) {
        return "http_server_requests_seconds_count{method=\"GET\",outcome=\"%s\",status=\"%d\",uri=\"%s\"}"
                .formatted(outcome, status, uri);
    }
}
