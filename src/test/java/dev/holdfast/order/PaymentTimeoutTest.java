package dev.holdfast.order;

import static dev.holdfast.support.ConcurrentRunner.countOutcomes;
import static dev.holdfast.support.ShopApiFixture.createOrderBody;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PaymentTimeoutTest extends AbstractIntegrationTest {
    private TestProduct mug;

    @BeforeEach
    void stockOneMug() {
        mug = shop.createProduct(1);
    }

    @Test
    void anUnpaidOrderIsHeldUntilItsDeadlineAndThenReleased() {
        JsonNode order = shop.placeOrder(mug.withQuantity(1));

        runTimeoutsAt(getDeadline(order).minusSeconds(60));
        shop.assertStock(mug, 0, 1, 0);

        clock.advanceTo(getDeadline(order));
        shop.awaitTimeout(order);
        shop.assertStock(mug, 1, 0, 0);
        assertThat(shop.listLedger(mug)).containsExactly("RECEIPT 1");
    }

    @Test
    void aPaidOrderNeverTimesOut() {
        JsonNode order = shop.placeOrder(mug.withQuantity(1));
        shop.payOrder(order, createUniqueName("payment")).expectStatus(200);

        runTimeoutsAt(getDeadline(order).plusSeconds(60));

        shop.assertStock(mug, 0, 0, 1);
    }

    @Test
    void cancellingAfterTheTimeoutChangesNothing() {
        JsonNode order = createExpiredOrder();

        assertThat(shop.cancelOrder(order).expectStatus(200).get("cancelReason").asString())
                .isEqualTo("PAYMENT_TIMEOUT");

        shop.assertStock(mug, 1, 0, 0);
    }

    @Test
    void aLatePaymentIsRefundedAndTheNextShopperKeepsTheUnit() {
        JsonNode late = createExpiredOrder();
        JsonNode next = shop.placeOrder(mug.withQuantity(1));

        JsonNode problem = shop.payOrder(late, createUniqueName("payment")).expectProblem(409, "PAYMENT_NOT_APPLIED");

        assertThat(problem.at("/refund/amount").asLong()).isEqualTo(TestProduct.PRICE);
        assertThat(getStatus(shop.reloadOrder(late))).isEqualTo("CANCELLED");
        shop.payOrder(next, createUniqueName("payment")).expectStatus(200);
        shop.assertStock(mug, 0, 0, 1);
    }

    @Test
    void aPaymentThatRacesTheDeadlineIsEitherASaleOrARefund() {
        TestProduct cup = shop.createProduct(60);
        List<JsonNode> orders = ConcurrentRunner.runConcurrently(60, n -> shop.placeOrder(cup.withQuantity(1)));
        JsonNode first = shop.placeOrderWith(mug.withQuantity(1), "holdSeconds", 800);
        clock.advance(Duration.ofMinutes(15));

        // Some pay immediately, the others as soon as the timeout job has expired an order.
        List<ApiResponse> responses = ConcurrentRunner.runConcurrently(60, n -> {
            if (n % 2 == 0) {
                await().pollInterval(Duration.ofMillis(20))
                        .until(() -> getStatus(shop.reloadOrder(first)).equals("CANCELLED"));
            }
            return shop.payOrder(orders.get(n), createUniqueName("payment"));
        });

        runTimeoutsAt(clock.instant().plusSeconds(60));
        assertThat(IntStream.range(0, 60)
                        .mapToObj(n -> "%s, %s, %d refunds"
                                .formatted(
                                        responses.get(n).getOutcome(),
                                        getStatus(shop.reloadOrder(orders.get(n))),
                                        shop.listRefunds(orders.get(n)).size())))
                .isSubsetOf("200, PAID, 0 refunds", "409 PAYMENT_NOT_APPLIED, CANCELLED, 1 refunds");
        long sold = countOutcomes(responses).getOrDefault("200", 0L);
        shop.assertStock(cup, 60 - sold, 0, sold);
    }

    @Test
    void aSlowMeansOfPaymentGetsALongerHold() {
        JsonNode order = shop.placeOrderWith(mug.withQuantity(1), "holdSeconds", 1_209_600);

        assertThat(getDeadline(order))
                .isEqualTo(Instant.parse(order.get("createdAt").asString()).plus(Duration.ofDays(14)));
        runTimeoutsAt(getDeadline(order).minusSeconds(60));
        shop.assertStock(mug, 0, 1, 0);
    }

    @Test
    void aHoldIsExtendedFromNow() {
        JsonNode order = shop.placeOrder(mug.withQuantity(1));
        clock.advance(Duration.ofMinutes(10));
        Instant before = clock.instant();

        JsonNode extended = shop.changeHold(order, 3_600).expectStatus(200);

        assertThat(getDeadline(extended).minusSeconds(3_600)).isBetween(before, clock.instant());
        runTimeoutsAt(getDeadline(order).plusSeconds(60));
        shop.assertStock(mug, 0, 1, 0);
        clock.advanceTo(getDeadline(extended));
        shop.awaitTimeout(order);
    }

    @Test
    void aHoldCanBeShortened() {
        JsonNode order = shop.placeOrder(mug.withQuantity(1));

        clock.advanceTo(getDeadline(shop.changeHold(order, 5).expectStatus(200)));

        shop.awaitTimeout(order);
        assertThat(clock.instant()).isBefore(getDeadline(order));
    }

    @Test
    void onlyAnUnpaidOrdersHoldCanChange() {
        shop.changeHold(createExpiredOrder(), 60).expectProblem(409, "WRONG_ORDER_STATE");
        shop.changeHold(shop.placePaidOrder(mug.withQuantity(1)), 60).expectProblem(409, "WRONG_ORDER_STATE");
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, 0, 1_209_601, Long.MAX_VALUE})
    void aHoldLastsFromASecondToTwoWeeks(long seconds) {
        storefront
                .post("/orders", withField(createOrderBody(mug.withQuantity(1)), "holdSeconds", seconds))
                .expectInvalid("holdSeconds");
        shop.changeHold(shop.placeOrder(mug.withQuantity(1)), seconds).expectInvalid("holdSeconds");
    }

    private JsonNode createExpiredOrder() {
        JsonNode order = shop.placeOrder(mug.withQuantity(1));
        clock.advanceTo(getDeadline(order));
        shop.awaitTimeout(order);
        return order;
    }

    /** A marker order that expires at {@code time} indicates that the job has run. */
    private void runTimeoutsAt(Instant time) {
        clock.advanceTo(time.minusSeconds(1));
        JsonNode marker = shop.placeOrderWith(shop.createProduct(1).withQuantity(1), "holdSeconds", 1);
        clock.advanceTo(getDeadline(marker));
        shop.awaitTimeout(marker);
    }

    private static Instant getDeadline(JsonNode order) {
        return Instant.parse(order.required("expiresAt").asString());
    }
}
