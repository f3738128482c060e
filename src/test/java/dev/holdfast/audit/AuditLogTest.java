package dev.holdfast.audit;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.catalog.group.ProductGroup;
import dev.holdfast.catalog.group.ProductGroupService;
import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

class AuditLogTest extends AbstractMultiLocationTest {
    private final String actor = createUniqueName("clerk");
    private ApiClient clerk;

    @BeforeEach
    void createClerk() {
        clerk = anonymous.withToken(shop.createApiKey(actor, "admin"));
    }

    @Test
    void anEditShowsWhoChangedWhichFields() {
        TestProduct item = shop.createProduct(1);

        clerk.patch(item.getAdminPath(), Map.of("price", 1, "name", "Mug")).expectStatus(200);
        clerk.patch(item.getAdminPath(), Map.of("price", 1)).expectStatus(200);
        clerk.patch(item.getAdminPath(), Map.of("price", -1)).expectProblem(400);
        clerk.delete(item.getAdminPath());

        assertThat(describeEntries())
                .containsExactly(
                        "PRODUCT_UPDATED {price:1200} {price:1}",
                        "PRODUCT_UPDATED {discontinued:false} {discontinued:true}");
        List<JsonNode> history =
                admin.listAll("/admin/audit-log?resourceType=product&resourceId={}&limit=1", item.id());
        assertThat(history).hasSize(3);
        assertThat(history.getLast().required("before").isNull()).isTrue();
        assertThat(history.getLast().at("/after/sku").asString()).isEqualTo(item.sku());
        assertThat(admin.listAll("/admin/audit-log?actor={}&to={}", actor, "2020-01-01T00:00:00Z"))
                .isEmpty();
        admin.get("/admin/audit-log?resourceType=products").expectInvalid("resourceType");
    }

    @Test
    void stockMovementsAndImportsAreRecordedOnce() {
        TestProduct item = shop.createProduct(1);
        ApiClient importer = clerk.withHeader("Content-Type", "text/csv");
        String counts = "sku,location,on_hand\n" + item.sku() + ",main,9";

        for (int attempt = 0; attempt < 2; attempt++) {
            clerk.withIdempotencyKey(actor)
                    .post("/admin/stock/receipts", withField(item.withQuantity(2), "location", "main"))
                    .expectStatus(201);
        }
        importer.post("/admin/imports/stock?dryRun=true", counts).expectStatus(200);
        importer.post("/admin/imports/stock", counts).expectStatus(200);
        importer.post("/admin/imports/products", "sku,price\n" + item.sku() + ",0.01")
                .expectStatus(200);

        assertThat(describeEntries())
                .containsExactly(
                        "STOCK_RECEIVED {main:{onHand:1,available:1}} {main:{onHand:3,available:3}}",
                        "STOCK_IMPORTED {main:{onHand:3,available:3}} {main:{onHand:9,available:9}}",
                        "PRODUCT_UPDATED {price:1200} {price:1}");
    }

    @Test
    void changesToAnOrderAreRecordedButNotTheSale() {
        TestProduct item = shop.createProduct(2);
        JsonNode order = shop.placePaidOrder(item.withQuantity(2));
        assertThat(admin.listAll("/admin/audit-log?resourceId={}", getId(order)))
                .isEmpty();
        var staff = new ShopApiFixture(clerk, clerk);

        staff.shipOrder(order).expectStatus(200);
        staff.postToOrder(order, "refunds", Map.of("amount", 100, "reason", "GOODWILL"))
                .expectStatus(201);
        String refundId =
                getId(admin.listAll("/admin/refunds?orderId={}", getId(order)).getFirst());
        clerk.post("/admin/refunds/" + refundId + "/void", Map.of("note", "Twice"))
                .expectStatus(200);

        assertThat(describeEntries())
                .map(entry -> entry.replace(item.sku(), "SKU").replaceAll("(?<=REFUND_CREATED null).*", ""))
                .containsExactly(
                        "UNITS_SHIPPED {status:PAID,items:{SKU:{shipped:0,unshipped:{main:2}}}} {status:SHIPPED,items:{SKU:{shipped:2,unshipped:{main:0}}},currency:USD}",
                        "ORDER_REFUNDED {refunded:0} {refunded:100,currency:USD}",
                        "REFUND_CREATED null",
                        "ORDER_REFUNDED {refunded:100} {refunded:0,currency:USD}",
                        "REFUND_UPDATED {status:DUE,note:null} {status:VOID,note:Twice,currency:USD}");
    }

    @Test
    void everyOtherResourceTypeIsRecorded() {
        String category = "/admin/categories/"
                + getId(clerk.post("/admin/categories", Map.of("name", actor)).expectStatus(201));
        clerk.put(category, Map.of("name", "Renamed")).expectStatus(200);
        clerk.delete(category);
        clerk.post("/admin/product-groups", Map.of("code", actor, "name", "Group"))
                .expectStatus(201);
        clerk.put("/admin/product-groups/" + actor, Map.of("name", "Renamed")).expectStatus(200);
        clerk.delete("/admin/product-groups/" + actor);
        clerk.post("/admin/locations", Map.of("code", actor, "name", "Depot", "priority", 9, "active", false))
                .expectStatus(201);
        clerk.put("/admin/locations/" + actor, Map.of("name", "Renamed", "priority", 9, "active", false))
                .expectStatus(200);
        JsonNode key = clerk.post("/admin/api-keys", Map.of("name", actor + "-2", "scopes", List.of("read")))
                .expectStatus(201);
        clerk.delete("/admin/api-keys/" + getId(key));
        var registration = Map.of("url", "http://127.0.0.1:9/token-in-path", "types", List.of("stock.drift"));
        JsonNode webhook = clerk.withIdempotencyKey(actor)
                .post("/admin/webhooks", registration)
                .expectStatus(201);
        assertThat(clerk.withIdempotencyKey(actor)
                        .post("/admin/webhooks", registration)
                        .expectStatus(201))
                .isEqualTo(webhook);
        clerk.post("/admin/webhooks/" + getId(webhook) + "/rotate-secret").expectStatus(200);
        clerk.delete("/admin/webhooks/" + getId(webhook));

        assertThat(describeEntries()).noneMatch(entry -> entry.matches(".*(whsec_|hf_|token-in-path).*"));

        assertThat(describeEntries())
                .map(entry -> entry.split(" ", 2)[0])
                .containsExactly(
                        "CATEGORY_CREATED",
                        "CATEGORY_UPDATED",
                        "CATEGORY_DELETED",
                        "GROUP_CREATED",
                        "GROUP_UPDATED",
                        "GROUP_DELETED",
                        "LOCATION_CREATED",
                        "LOCATION_UPDATED",
                        "API_KEY_CREATED",
                        "API_KEY_REVOKED",
                        "WEBHOOK_CREATED",
                        "SECRET_ROTATED",
                        "WEBHOOK_DELETED");
    }

    @Test
    void anEntryRollsBackWithItsChange(
            @Autowired TransactionTemplate transaction, @Autowired ProductGroupService groups) {
        transaction.executeWithoutResult(status -> {
            groups.createGroup(new ProductGroup(actor, "Group"), null);
            status.setRollbackOnly();
        });

        assertThat(admin.listAll("/admin/audit-log?resourceId={}", actor)).isEmpty();
    }

    /** The clerk's entries, oldest first. */
    private List<String> describeEntries() {
        return admin.listAll("/admin/audit-log?actor={}", actor).reversed().stream()
                .map(entry -> "%s %s %s"
                        .formatted(entry.get("action"), entry.get("before"), entry.get("after"))
                        .replace("\"", ""))
                .toList();
    }
}
