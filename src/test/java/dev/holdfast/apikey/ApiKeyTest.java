package dev.holdfast.apikey;

import static dev.holdfast.support.ShopApiFixture.createProductBody;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.DatabaseDump;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class ApiKeyTest extends AbstractIntegrationTest {
    private final String name = createUniqueName("warehouse");

    @Test
    void aKeyWorksAtOnceUnderItsNameUntilItIsRevoked(@Autowired JdbcClient db) {
        JsonNode key = sendKey("scopes", List.of("stock:write")).expectStatus(201);
        String secret = key.required("secret").asString();
        ApiClient warehouse = anonymous.withToken(secret);
        TestProduct item = shop.createProduct(0);
        assertThat(findListedKey().required("lastUsedAt").isNull()).isTrue();

        warehouse
                .post("/admin/stock/receipts", withField(item.withQuantity(2), "location", "main"))
                .expectStatus(201);

        assertThat(admin.listAll("/admin/ledger?productId={}", item.id())
                        .getLast()
                        .required("actor")
                        .asString())
                .isEqualTo(name);
        assertThat(findListedKey().required("lastUsedAt").isString()).isTrue();
        assertThat(findListedKey().has("secret")).isFalse();
        assertThat(DatabaseDump.findTablesContaining(db, secret)).isEmpty();
        assertThat(admin.delete("/admin/api-keys/" + getId(key)).status()).isEqualTo(204);
        warehouse.get("/admin/stock").expectProblem(401);
        admin.delete("/admin/api-keys/" + getId(key)).expectProblem(404);
    }

    @Test
    void aKeyStopsWhenItExpires() {
        JsonNode key =
                sendKey("expiresAt", clock.instant().plusSeconds(30).toString()).expectStatus(201);
        ApiClient reader = anonymous.withToken(key.required("secret").asString());
        reader.get("/admin/locations").expectStatus(200);

        clock.advance(Duration.ofSeconds(30));

        reader.get("/admin/locations").expectProblem(401);
    }

    @Test
    void invalidKeysAreRejected() {
        sendKey("scopes", List.of()).expectInvalid("scopes");
        sendKey("scopes", List.of("root")).expectInvalid("scopes");
        sendKey("name", "admin:3fa91c07").expectInvalid("name");
        sendKey("name", "System").expectInvalid("name");
        sendKey("expiresAt", "2001-01-01T00:00:00Z").expectInvalid("expiresAt");
        sendKey("name", name).expectStatus(201);
        sendKey("name", name.toUpperCase(Locale.ROOT)).expectProblem(409, "API_KEY_TAKEN");
    }

    @Test
    void aCatalogueKeyCannotCreateStock() {
        ApiClient editor = anonymous.withToken(shop.createApiKey(name, "catalog:write"));
        ApiClient importer = editor.withHeader("Content-Type", "text/csv");

        editor.post("/admin/products", withField(createProductBody(), "stock", 1))
                .expectProblem(403);
        importer.post("/admin/imports/products", "sku,name,price,stock\n" + name + ",Mug,1.00,5")
                .expectProblem(403);

        assertThat(admin.listAll("/admin/products?sku={}", name)).isEmpty();
        editor.post("/admin/products", createProductBody()).expectStatus(201);
        importer.post("/admin/imports/products", "sku,name,price,stock\n" + name + ",Mug,1.00,0")
                .expectStatus(200);
    }

    @Test
    void aMetricsKeySeesNoDraft() {
        TestProduct draft = shop.createProduct(Map.of("draft", true));

        anonymous
                .withToken(shop.createApiKey(name, "metrics:read"))
                .get(draft.getPath())
                .expectProblem(404);
    }

    private ApiResponse sendKey(String field, Object value) {
        return admin.post("/admin/api-keys", withField(Map.of("name", name, "scopes", List.of("read")), field, value));
    }

    private JsonNode findListedKey() {
        return admin.listAll("/admin/api-keys?limit=7").stream()
                .filter(key -> key.required("name").asString().equals(name))
                .findAny()
                .orElseThrow();
    }
}
