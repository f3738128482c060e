package dev.holdfast.platform;

import static dev.holdfast.support.ShopApiFixture.createProductBody;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ConcurrentRunner;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BackOfficeRequestTest extends AbstractMultiLocationTest {
    @Test
    void anUnknownOrRepeatedQueryParameterIsRejected() {
        admin.get("/admin/orders?customer=c-17").expectInvalid("customer");
        admin.get("/admin/exports/orders?form=2030-01-01T00:00:00Z").expectInvalid("form");
        admin.get("/admin/orders?status=PAID&status=SHIPPED").expectInvalid("status");
        admin.post("/admin/products?dryRun=true", createProductBody()).expectInvalid("dryRun");
        admin.get("/admin/orders?customerId=c-17&limit=1&cursor=").expectStatus(200);
        anonymous.get("/products?utm_source=mail").expectStatus(200);
    }

    @Test
    void concurrentRetriesOfACreationCreateOneResource() {
        String name = createUniqueName("once");
        Map.of(
                        "categories",
                        Map.of("name", name),
                        "product-groups",
                        Map.of("code", name, "name", "Group"),
                        "locations",
                        Map.of("code", name, "name", "Depot", "priority", 9, "active", false),
                        "products",
                        Map.of("sku", name, "name", "Mug", "price", 1, "stock", 3))
                .forEach((resource, body) -> {
                    ApiClient caller = admin.withIdempotencyKey(name + resource);

                    var responses = ConcurrentRunner.runConcurrently(
                            4, _ -> caller.post("/admin/" + resource, body).expectStatus(201));

                    assertThat(responses).containsOnly(responses.getFirst());
                    caller.post("/admin/" + resource, withField(body, "name", "Other"))
                            .expectProblem(422, "IDEMPOTENCY_KEY_REUSED");
                });
        assertThat(anonymous.listAll("/categories?limit=500"))
                .filteredOn(category -> category.required("name").asString().equals(name))
                .hasSize(1);
    }
}
