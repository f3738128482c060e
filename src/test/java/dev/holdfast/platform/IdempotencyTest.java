package dev.holdfast.platform;

import static dev.holdfast.support.ApiClient.toJson;
import static dev.holdfast.support.ConcurrentRunner.countOutcomes;
import static dev.holdfast.support.ShopApiFixture.createOrderBody;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.TestApiKeys;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class IdempotencyTest extends AbstractIntegrationTest {
    private static final String RECEIPTS = "/admin/stock/receipts";

    private final String key = createUniqueName("key");
    private TestProduct mug;
    private Map<String, Object> order;

    @BeforeEach
    void createLastUnitRequest() {
        mug = shop.createProduct(1);
        order = createOrderBody(mug.withQuantity(1));
    }

    @Test
    void aCallThatCreatesSomethingNeedsAKey() {
        storefront.withoutIdempotencyKey().post("/orders", order).expectInvalid("Idempotency-Key");
        admin.withoutIdempotencyKey().post(RECEIPTS, mug.withQuantity(1)).expectInvalid("Idempotency-Key");
        admin.withoutIdempotencyKey()
                .post("/admin/stock/adjustments", withField(mug.withQuantity(1), "note", "Found"))
                .expectInvalid("Idempotency-Key");

        shop.assertStock(mug, 1, 0, 0);
    }

    @Test
    void aKeyHasOneTo255Characters() {
        placeOrder("", order).expectInvalid("Idempotency-Key");
        placeOrder("k".repeat(256), order).expectInvalid("Idempotency-Key");
        placeOrder("k".repeat(255), order).expectStatus(201);
    }

    @Test
    void aRetryGetsTheFirstOrderEvenThoughItTookTheLastUnit() {
        JsonNode first = placeOrder(key, order).expectStatus(201);

        assertThat(placeOrder(key, order).expectStatus(201)).isEqualTo(first);
        assertThat(placeOrder('"' + key + '"', order).expectStatus(201)).isEqualTo(first);

        shop.assertStock(mug, 0, 1, 0);
    }

    @Test
    void aRetryReplaysACancelledOrderEvenIfItsProductIsDiscontinued() {
        JsonNode first = placeOrder(key, order).expectStatus(201);
        shop.cancelOrder(first).expectStatus(200);

        assertThat(getId(placeOrder(key, order).expectStatus(201))).isEqualTo(getId(first));
        admin.patch(mug.getAdminPath(), Map.of("sku", createUniqueName("CUP"))).expectStatus(200);
        admin.delete(mug.getAdminPath()).expectStatus(204);
        assertThat(getId(placeOrder(key, order).expectStatus(201))).isEqualTo(getId(first));

        shop.assertStock(mug, 1, 0, 0);
    }

    @Test
    void simultaneousDuplicatesAllGetTheOneOrder() {
        List<String> ids = ConcurrentRunner.runConcurrently(
                20, n -> getId(placeOrder(key, order).expectStatus(201)));

        assertThat(ids).containsOnly(ids.get(0));
        shop.assertStock(mug, 0, 1, 0);
    }

    @Test
    void layoutAndFieldOrderDoNotMakeAnotherRequest() {
        String compact = toJson("{'customerId':'%s','items':[{'sku':'%s','quantity':1}]}")
                .formatted(key, mug.sku());
        String spaced = toJson("{ 'items': [ {'quantity': 1, 'sku': '%s'} ], 'customerId': '%s' }")
                .formatted(mug.sku(), key);

        assertThat(placeOrder(key, compact).expectStatus(201))
                .isEqualTo(placeOrder(key, spaced).expectStatus(201));
    }

    @Test
    void aKeyCannotBeUsedForAnotherRequest() {
        placeOrder(key, order).expectStatus(201);

        placeOrder(key, withField(order, "reference", "WEB-1")).expectProblem(422, "IDEMPOTENCY_KEY_REUSED");
    }

    @Test
    void ofSimultaneousDifferentRequestsWithOneKeyOnlyOneIsMade() {
        List<TestProduct> items = ConcurrentRunner.runConcurrently(8, n -> shop.createProduct(1));

        assertThat(countOutcomes(ConcurrentRunner.runConcurrently(
                        8,
                        n -> placeOrder(
                                key,
                                withField(order, "items", List.of(items.get(n).withQuantity(1)))))))
                .containsOnly(entry("201", 1L), entry("422 IDEMPOTENCY_KEY_REUSED", 7L));

        assertThat(items.stream()
                        .mapToLong(item -> shop.getLevels(item).reserved())
                        .sum())
                .isEqualTo(1);
    }

    @Test
    void aRejectedRequestDoesNotConsumeItsKey() {
        placeOrder(key, withField(order, "items", List.of(mug.withQuantity(2)))).expectProblem(409, "OUT_OF_STOCK");

        placeOrder(key, order).expectStatus(201);
    }

    @Test
    void anOrdersKeyMatchesExactlyAndBelongsToItsCustomer() {
        admin.post(RECEIPTS, mug.withQuantity(3)).expectStatus(201);

        placeOrder(key, order).expectStatus(201);
        placeOrder(key.toUpperCase(Locale.ROOT), order).expectStatus(201);
        placeOrder('"' + key + " \"", order).expectStatus(201);
        placeOrder(key, withField(order, "customerId", order.get("customerId") + " "))
                .expectStatus(201);

        shop.assertStock(mug, 0, 4, 0);
    }

    @Test
    void aReceiptSentManyTimesByDifferentAdminsCountsOnce() {
        List<ApiClient> admins = List.of(
                admin.withIdempotencyKey(key),
                anonymous.withToken(TestApiKeys.NEXT_ADMIN).withIdempotencyKey(key));

        assertThat(countOutcomes(ConcurrentRunner.runConcurrently(
                        10, n -> admins.get(n % 2).post(RECEIPTS, mug.withQuantity(5)))))
                .containsOnlyKeys("201");

        shop.assertStock(mug, 6, 0, 0);
    }

    @Test
    void aRepeatedAdjustmentIsNotRejectedForTheStockItRemoved() {
        var body = withField(mug.withQuantity(-1), "note", "Broken");

        admin.withIdempotencyKey(key).post("/admin/stock/adjustments", body).expectStatus(201);
        admin.withIdempotencyKey(key).post("/admin/stock/adjustments", body).expectStatus(201);

        assertThat(shop.listLedger(mug)).containsExactly("RECEIPT 1", "ADJUSTMENT -1");
    }

    @Test
    void theSameBodyOnAnotherPathIsAnotherRequest() {
        var body = withField(mug.withQuantity(5), "note", "Delivery");
        admin.withIdempotencyKey(key).post(RECEIPTS, body).expectStatus(201);

        admin.withIdempotencyKey(key)
                .post("/admin/stock/adjustments", body)
                .expectProblem(422, "IDEMPOTENCY_KEY_REUSED");

        shop.assertStock(mug, 6, 0, 0);
    }

    private ApiResponse placeOrder(String idempotencyKey, Object body) {
        return storefront.withIdempotencyKey(idempotencyKey).post("/orders", body);
    }
}
