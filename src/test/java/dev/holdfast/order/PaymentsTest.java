package dev.holdfast.order;

import static dev.holdfast.support.ConcurrentRunner.countOutcomes;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PaymentsTest extends AbstractIntegrationTest {
    private final String reference = createUniqueName("payment");
    private TestProduct mug;
    private JsonNode order;

    @BeforeEach
    void orderTheLastMug() {
        mug = shop.createProduct(1);
        order = shop.placeOrder(mug.withQuantity(1));
    }

    @Test
    void aPaymentTurnsTheHoldIntoASale() {
        Instant before = clock.instant();

        JsonNode paid = shop.payOrder(order, reference).expectStatus(200);

        assertThat(getStatus(paid)).isEqualTo("PAID");
        assertThat(Instant.parse(paid.get("paidAt").asString())).isBetween(before, clock.instant());
        assertThat(shop.reloadOrder(order)).isEqualTo(paid);
        shop.assertStock(mug, 0, 0, 1);
        assertThat(shop.listLedger(mug)).containsExactly("RECEIPT 1", "SALE -1");
    }

    @Test
    void concurrentDuplicateNotificationsSellOnce() {
        assertThat(countOutcomes(ConcurrentRunner.runConcurrently(10, n -> shop.payOrder(order, reference))))
                .containsOnlyKeys("200");

        assertThat(shop.listLedger(mug)).containsExactly("RECEIPT 1", "SALE -1");
        assertThat(shop.listRefunds(order)).isEmpty();
    }

    @Test
    void aRepeatedNotificationReturnsTheCurrentOrder() {
        shop.payOrder(order, reference).expectStatus(200);
        shop.cancelOrder(order, Map.of("refund", true)).expectStatus(200);

        assertThat(getStatus(shop.payOrder(order, reference).expectStatus(200))).isEqualTo("CANCELLED");

        assertThat(shop.listRefunds(order)).hasSize(1);
        shop.assertStock(mug, 1, 0, 0);
    }

    @Test
    void aFailedPaymentKeepsTheHoldForARetry() {
        assertThat(getStatus(reportFailedPayment().expectStatus(200))).isEqualTo("PENDING_PAYMENT");
        shop.assertStock(mug, 0, 1, 0);

        assertThat(getStatus(shop.payOrder(order, reference).expectStatus(200))).isEqualTo("PAID");
        shop.assertStock(mug, 0, 0, 1);
    }

    @Test
    void aFailureReportedAfterTheSuccessChangesNothing() {
        JsonNode paid = shop.payOrder(order, reference).expectStatus(200);

        assertThat(reportFailedPayment().expectStatus(200)).isEqualTo(paid);

        shop.assertStock(mug, 0, 0, 1);
    }

    @Test
    void aFailedPaymentOfACancelledOrderCreatesNoRefund() {
        shop.cancelOrder(order).expectStatus(200);

        assertThat(getStatus(reportFailedPayment().expectStatus(200))).isEqualTo("CANCELLED");

        assertThat(shop.listRefunds(order)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(longs = {1_199, 1_201})
    void aWrongAmountIsRefundedAndTheOrderCanStillBePaid(long amount) {
        JsonNode refund = getRefund(shop.reportPayment(order, reference, amount, "SUCCEEDED"));

        assertThat(getStatus(refund)).isEqualTo("DUE");
        assertThat(refund.get("orderId").asString()).isEqualTo(getId(order));
        assertThat(refund.get("paymentReference").asString()).isEqualTo(reference);
        assertThat(refund.get("amount").asLong()).isEqualTo(amount);
        assertThat(refund.get("reason").asString()).isNotBlank();
        assertThat(shop.listRefunds(order)).containsExactly(refund);
        shop.assertStock(mug, 0, 1, 0);
        shop.payOrder(order, createUniqueName("payment")).expectStatus(200);
    }

    @Test
    void ofManyDifferentPaymentsOneIsAppliedAndTheRestAreRefunded() {
        assertThat(countOutcomes(ConcurrentRunner.runConcurrently(5, n -> shop.payOrder(order, reference + n))))
                .containsOnly(entry("200", 1L), entry("409 PAYMENT_NOT_APPLIED", 4L));

        assertThat(shop.listRefunds(order)).hasSize(4);
        assertThat(shop.listLedger(mug)).containsExactly("RECEIPT 1", "SALE -1");
    }

    @Test
    void referencesMatchExactly() {
        shop.payOrder(order, reference).expectStatus(200);

        getRefund(shop.payOrder(order, reference + " "));
        getRefund(shop.payOrder(order, reference.toUpperCase(Locale.ROOT)));

        assertThat(shop.listRefunds(order)).hasSize(2);
    }

    @Test
    void aReferenceCannotBeReusedWithAnotherAmount() {
        shop.payOrder(order, reference).expectStatus(200);

        shop.reportPayment(order, reference, 1, "SUCCEEDED").expectProblem(422, "IDEMPOTENCY_KEY_REUSED");

        assertThat(shop.listRefunds(order)).isEmpty();
    }

    @Test
    void aPaymentThatCannotBeAppliedIsRefundedOnceDespiteRetries() {
        shop.cancelOrder(order).expectStatus(200);

        List<JsonNode> refunds = ConcurrentRunner.runConcurrently(10, n -> getRefund(shop.payOrder(order, reference)));

        assertThat(shop.listRefunds(order)).hasSize(1).containsAll(refunds);
        shop.assertStock(mug, 1, 0, 0);
    }

    @Test
    void aRefundThatWasPaidOutIsNoLongerDue() {
        shop.cancelOrder(order).expectStatus(200);
        String refund = getId(getRefund(shop.payOrder(order, reference)));
        assertThat(listRefundIds("DUE")).contains(refund);

        JsonNode completedRefund = admin.post("/admin/refunds/" + refund + "/done", Map.of("reference", "payout-1"))
                .expectStatus(200);

        assertThat(getStatus(completedRefund)).isEqualTo("DONE");
        assertThat(admin.post("/admin/refunds/" + refund + "/done", Map.of()).expectStatus(200))
                .isEqualTo(completedRefund);
        assertThat(getRefund(shop.payOrder(order, reference))).isEqualTo(completedRefund);
        assertThat(listRefundIds("DUE")).doesNotContain(refund);
        assertThat(listRefundIds("DONE")).contains(refund);
    }

    @Test
    void anUnknownRefundIsNotFound() {
        admin.post("/admin/refunds/" + UUID.randomUUID() + "/done", Map.of()).expectProblem(404, "NOT_FOUND");
    }

    @Test
    void aFreeOrderIsPaidWithNothing() {
        JsonNode freeOrder = shop.placeOrder(
                shop.createProduct(Map.of("price", 0, "stock", 1)).withQuantity(1));

        assertThat(getStatus(
                        shop.reportPayment(freeOrder, reference, 0, "SUCCEEDED").expectStatus(200)))
                .isEqualTo("PAID");
    }

    @Test
    void aMalformedNotificationStoresNothing() {
        shop.reportPayment(order, reference, -1, "SUCCEEDED").expectInvalid("amount");
        shop.reportPayment(order, reference, 1_200, "MAYBE").expectInvalid("outcome");
        shop.reportPayment(order, "", 1_200, "SUCCEEDED").expectInvalid("reference");
        shop.reportPayment(order, "r".repeat(256), 1_200, "SUCCEEDED").expectInvalid("reference");
        String path = "/orders/" + getId(order) + "/payments";
        storefront
                .post(path, Map.of("reference", reference, "outcome", "SUCCEEDED"))
                .expectInvalid("amount");
        storefront
                .post(path, Map.of("reference", reference, "amount", 1_200, "outcome", 0))
                .expectInvalid("outcome");

        assertThat(shop.listRefunds(order)).isEmpty();
        shop.assertStock(mug, 0, 1, 0);
    }

    private ApiResponse reportFailedPayment() {
        return shop.reportPayment(order, reference, TestProduct.PRICE, "FAILED");
    }

    private Stream<String> listRefundIds(String status) {
        return admin.listAll("/admin/refunds?status={}", status).stream().map(ShopApiFixture::getId);
    }

    private static JsonNode getRefund(ApiResponse response) {
        return response.expectProblem(409, "PAYMENT_NOT_APPLIED").required("refund");
    }
}
