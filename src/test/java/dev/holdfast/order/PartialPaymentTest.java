package dev.holdfast.order;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PartialPaymentTest extends AbstractIntegrationTest {
    private final String giftCard = createUniqueName("gift-card");
    private final String card = createUniqueName("card");
    private TestProduct item;
    private JsonNode order;

    @BeforeEach
    void placeOrderOf5000() {
        item = shop.createProduct(Map.of("price", 2_500, "stock", 100));
        order = shop.placeOrder(item.withQuantity(2));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aGiftCardAndACardPayOneOrder(boolean isLastPartial) {
        shop.payPart(order, giftCard, 1_500).expectStatus(200);
        JsonNode partlyPaid = shop.payPart(order, giftCard, 1_500).expectStatus(200);
        assertThat(describePayment(partlyPaid)).isEqualTo("PENDING_PAYMENT, 1500 paid, 3500 due");
        shop.assertStock(item, 98, 2, 0);

        JsonNode paid = (isLastPartial
                        ? shop.payPart(order, card, 3_500)
                        : shop.reportPayment(order, card, 3_500, "SUCCEEDED"))
                .expectStatus(200);

        assertThat(describePayment(paid)).isEqualTo("PAID, 5000 paid, 0 due");
        assertThat(paid.required("payments").findValuesAsString("reference")).containsExactly(giftCard, card);
        assertThat(admin.listAll("/admin/orders?paymentReference={}", giftCard)).containsExactly(paid);
        assertThat(shop.listRefunds(order)).isEmpty();
        shop.assertStock(item, 98, 0, 2);
    }

    @Test
    void moreThanIsDueIsAWrongAmount() {
        shop.payPart(order, giftCard, 1_500).expectStatus(200);

        shop.payPart(order, card, 3_501).expectProblem(409, "PAYMENT_NOT_APPLIED");
        shop.payOrder(order).expectProblem(409, "PAYMENT_NOT_APPLIED");

        assertThat(shop.describeRefunds(order)).containsExactly("WRONG_AMOUNT 3501", "WRONG_AMOUNT 5000");
        assertThat(describePayment(shop.reloadOrder(order))).isEqualTo("PENDING_PAYMENT, 1500 paid, 3500 due");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eachPartIsRefundedWhenTheOrderEndsUnpaid(boolean timesOut) {
        shop.payPart(order, giftCard, 1_500).expectStatus(200);
        shop.payPart(order, card, 500).expectStatus(200);

        if (timesOut) {
            clock.advance(Duration.ofMinutes(16));
            shop.awaitTimeout(order);
        } else {
            shop.cancelOrder(order).expectStatus(200);
        }

        assertThat(shop.describeRefunds(order)).containsExactly("CANCELLATION 500", "CANCELLATION 1500");
        assertThat(shop.listRefunds(order)).map(ShopApiFixture::getStatus).containsOnly("DUE");
        shop.assertStock(item, 100, 0, 0);
    }

    @Test
    void oneReferencePaysOneOfThreeOrders() {
        List<JsonNode> orders =
                List.of(order, shop.placeOrder(item.withQuantity(2)), shop.placeOrder(item.withQuantity(2)));

        var responses = ConcurrentRunner.runConcurrently(3, index -> shop.payOrder(orders.get(index), card));

        assertThat(ConcurrentRunner.countOutcomes(responses))
                .isEqualTo(Map.of("200", 1L, "409 PAYMENT_REFERENCE_IN_USE", 2L));
        assertThat(orders).flatMap(shop::listRefunds).isEmpty();
        shop.assertStock(item, 94, 4, 2);
    }

    @Test
    void theLastPermittedPaymentMustCompleteTheOrder() {
        for (int index = 1; index < RequestLimits.MAX_PAYMENTS_PER_ORDER; index++) {
            shop.payPart(order, giftCard + index, 1).expectStatus(200);
        }

        shop.payPart(order, card, 1).expectInvalid("amount");
        assertThat(getStatus(shop.payPart(order, card, 4_951).expectStatus(200)))
                .isEqualTo("PAID");
    }

    private static String describePayment(JsonNode order) {
        return "%s, %s paid, %s due"
                .formatted(getStatus(order), order.required("amountPaid"), order.required("amountDue"));
    }
}
