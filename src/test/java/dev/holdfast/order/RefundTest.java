package dev.holdfast.order;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Refunds without goods, and the states of a refund. The order has 1,200 of goods and 300 of shipping. */
class RefundTest extends AbstractIntegrationTest {
    private final String giftCard = createUniqueName("gift-card");
    private final String card = createUniqueName("card");
    private TestProduct item;
    private JsonNode order;

    @BeforeEach
    void payByGiftCardAndCard() {
        item = shop.createProduct(1);
        order = shop.placeOrderWith(
                item.withQuantity(1), "charges", List.of(Map.of("label", "Post", "amount", 300, "type", "SHIPPING")));
        shop.payPart(order, giftCard, 1_000).expectStatus(200);
        shop.payPart(order, card, 500).expectStatus(200);
    }

    @Test
    void theShippingAloneIsRefundedOnceForOneKey() {
        ApiClient keyed = admin.withIdempotencyKey(item.sku());

        ConcurrentRunner.runConcurrently(
                5,
                _ -> keyed.post(
                                "/admin/orders/" + getId(order) + "/refunds",
                                Map.of("amount", 300, "reason", "GOODWILL", "note", "Late"))
                        .expectStatus(201));

        assertThat(describeRefunds()).containsExactly(card + " 300 DUE");
        assertThat(shop.listRefunds(order).getFirst().required("note").asString())
                .isEqualTo("Late");
        shop.assertStock(item, 0, 0, 1);
    }

    @Test
    void anAmountThatSpansPaymentsTakesTheNewestFirst() {
        createRefund(800).expectStatus(201);

        assertThat(describeRefunds()).containsExactly(card + " 500 DUE", giftCard + " 300 DUE");
        assertThat(createRefund(701)
                        .expectProblem(409, "MORE_THAN_ORDERED")
                        .required("refundable")
                        .asLong())
                .isEqualTo(700);
    }

    @Test
    void aChargebackOfOnePaymentIsDoneAtOnce() {
        var chargeback = Map.<String, Object>of("amount", 1_000, "reason", "CHARGEBACK");

        shop.postToOrder(order, "refunds", withField(chargeback, "paymentReference", "unknown"))
                .expectInvalid("paymentReference");
        shop.postToOrder(order, "refunds", withField(chargeback, "paymentReference", card))
                .expectProblem(409, "MORE_THAN_ORDERED");
        shop.postToOrder(order, "refunds", withField(chargeback, "paymentReference", giftCard))
                .expectStatus(201);

        assertThat(describeRefunds()).containsExactly(giftCard + " 1000 DONE");
    }

    @Test
    void aVoidRefundsAmountCanBeRefundedAgain() {
        createRefund(500).expectStatus(201);

        changeRefund("void", Map.of()).expectInvalid("note");
        changeRefund("void", Map.of("note", "Mistake")).expectStatus(200);
        changeRefund("done", Map.of()).expectProblem(409, "WRONG_REFUND_STATE");
        createRefund(1_500).expectStatus(201);

        assertThat(describeRefunds()).containsExactly(card + " 500 VOID", card + " 500 DUE", giftCard + " 1000 DUE");
    }

    @Test
    void aRefundIsPaidOutUnderAnotherReferenceOnlyAfterItIsReopened() {
        createRefund(500).expectStatus(201);
        changeRefund("done", Map.of("reference", "payout-1")).expectStatus(200);

        changeRefund("done", Map.of("reference", "payout-1")).expectStatus(200);
        changeRefund("done", Map.of("reference", "payout-2")).expectProblem(409, "REFUND_ALREADY_DONE");
        changeRefund("void", Map.of("note", "Mistake")).expectProblem(409, "REFUND_ALREADY_DONE");

        assertThat(changeRefund("reopen", Map.of("note", "Bounced"))
                        .expectStatus(200)
                        .required("doneAt")
                        .isNull())
                .isTrue();
        assertThat(changeRefund("done", Map.of("reference", "payout-2"))
                        .expectStatus(200)
                        .required("reference")
                        .asString())
                .isEqualTo("payout-2");
    }

    @Test
    void aCancellationWithoutARefundCannotBeRepeatedWithOne() {
        shop.cancelOrder(order, Map.of("refund", false)).expectStatus(200);

        shop.cancelOrder(order, Map.of("refund", true)).expectProblem(409, "WRONG_ORDER_STATE");

        assertThat(describeRefunds()).isEmpty();
        createRefund(1_500).expectStatus(201);
    }

    private ApiResponse createRefund(long amount) {
        return shop.postToOrder(order, "refunds", Map.of("amount", amount, "reason", "GOODWILL"));
    }

    private ApiResponse changeRefund(String transition, Object body) {
        return admin.post("/admin/refunds/" + getId(shop.listRefunds(order).getFirst()) + "/" + transition, body);
    }

    private List<String> describeRefunds() {
        return shop.listRefunds(order).stream()
                .map(refund -> refund.required("paymentReference").asString() + " " + refund.required("amount") + " "
                        + getStatus(refund))
                .toList();
    }
}
