package dev.holdfast.order;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.EnabledIfServersAvailable;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestInfrastructure;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class SaleStartAndPurchaseLimitTest extends AbstractIntegrationTest {
    private final String customer = ShopApiFixture.createUniqueName("customer");

    @Test
    void theLowestLimitOfAGroupHoldsForAMemberWithoutOne() {
        String group = createUniqueName("group");
        shop.createProduct(Map.of("limitPerCustomer", 5, "limitGroup", group));
        shop.createProduct(Map.of("limitPerCustomer", 2, "limitGroup", group));
        TestProduct unlimited = shop.createProduct(Map.of("stock", 20, "limitGroup", group));

        shop.sendOrder(unlimited.withQuantity(20)).expectProblem(409, "PURCHASE_LIMIT");
        shop.sendOrder(unlimited.withQuantity(3)).expectProblem(409, "PURCHASE_LIMIT");
        shop.sendOrder(unlimited.withQuantity(2)).expectStatus(201);
    }

    @Test
    void nothingSellsBeforeTheSaleStarts() {
        Instant start = clock.instant().plus(Duration.ofMinutes(1));
        TestProduct item = shop.createProduct(Map.of("stock", 5, "saleStartsAt", start.toString()));

        assertThat(Instant.parse(anonymous
                        .get(item.getPath())
                        .expectStatus(200)
                        .get("saleStartsAt")
                        .asString()))
                .isEqualTo(start);
        shop.sendOrder(item.withQuantity(1)).expectProblem(409, "NOT_ON_SALE");

        clock.advanceTo(start);
        shop.placeOrder(item.withQuantity(1));
    }

    @Test
    void theLimitCountsEveryOrderThatIsNotCancelled() {
        TestProduct item = shop.createProduct(Map.of("stock", 50, "limitPerCustomer", 3));
        shop.shipOrder(shop.payOrder(
                                sendCustomerOrder(storefront, item.withQuantity(1))
                                        .expectStatus(201),
                                "payment")
                        .expectStatus(200))
                .expectStatus(200);
        JsonNode unpaid = sendCustomerOrder(storefront, item.withQuantity(1)).expectStatus(201);

        JsonNode rejection = sendCustomerOrder(storefront, item.withQuantity(1), item.withQuantity(1))
                .expectProblem(409, "PURCHASE_LIMIT");
        assertThat(rejection.get("remaining").asLong()).isEqualTo(1);
        shop.placeOrder(item.withQuantity(3));

        shop.cancelOrder(unpaid).expectStatus(200);
        sendCustomerOrder(storefront, item.withQuantity(2)).expectStatus(201);
    }

    @Test
    void theSizesOfOneShoeShareALimit() {
        String shoe = ShopApiFixture.createUniqueName("shoe");
        TestProduct small = createSizeVariant(shop, shoe);
        TestProduct large = createSizeVariant(shop, " " + shoe.toUpperCase(Locale.ROOT));

        sendCustomerOrder(storefront, small.withQuantity(2), large.withQuantity(1))
                .expectProblem(409, "PURCHASE_LIMIT");
        sendCustomerOrder(storefront, small.withQuantity(2)).expectStatus(201);
        sendCustomerOrder(storefront, large.withQuantity(1)).expectProblem(409, "PURCHASE_LIMIT");
    }

    @Test
    void aRetryOfTheOrderThatReachedTheLimitIsNotRejected() {
        TestProduct item = shop.createProduct(Map.of("stock", 5, "limitPerCustomer", 1));

        var orders = ConcurrentRunner.runConcurrently(
                10,
                n -> sendCustomerOrder(storefront.withIdempotencyKey("drop"), item.withQuantity(1))
                        .expectStatus(201));

        assertThat(orders.stream().map(ShopApiFixture::getId).distinct()).hasSize(1);
    }

    @Test
    void aProductWithoutALimitKeepsNoCustomerRow(@Autowired JdbcClient db) {
        sendCustomerOrder(storefront, shop.createProduct(5).withQuantity(1)).expectStatus(201);

        assertThat(db.sql("select count(*) from customers where id = ?")
                        .param(JdbcSupport.toUtf8Bytes(customer))
                        .query(Long.class)
                        .single())
                .isZero();
    }

    /** Different sizes share no lock and no stock row, so only the customer row serializes the orders. */
    @Test
    @EnabledIfServersAvailable
    void theLimitHoldsAcrossInstancesWithRedisAndWithout() {
        var settings = TestInfrastructure.createShopSettings();
        try (var withRedis = new ApplicationProcess().withSetting(settings);
                var withoutRedis = new ApplicationProcess()
                        .withSetting(settings)
                        .withoutSettings("holdfast.redis-url")
                        .withSetting("holdfast.batch-size", "1")) {
            ApplicationProcess.startAll(withRedis, withoutRedis);
            for (int round = 0; round < 5; round++) {
                String shoe = ShopApiFixture.createUniqueName("shoe");
                List<TestProduct> sizes = ConcurrentRunner.runConcurrently(
                        8, n -> createSizeVariant(withRedis.createShopFixture(), shoe));

                var responses = ConcurrentRunner.runConcurrently(
                        24,
                        n -> sendCustomerOrder(
                                (n % 3 == 0 ? withRedis : withoutRedis).createStorefrontClient(),
                                sizes.get(n % 8).withQuantity(1)));

                assertThat(ConcurrentRunner.countOutcomes(responses))
                        .isEqualTo(Map.of("201", 2L, "409 PURCHASE_LIMIT", 22L));
            }
        }
    }

    private static TestProduct createSizeVariant(ShopApiFixture shop, String group) {
        return shop.createProduct(Map.of("stock", 50, "limitPerCustomer", 2, "limitGroup", group));
    }

    private ApiResponse sendCustomerOrder(ApiClient api, Object... lines) {
        return api.post("/orders", Map.of("customerId", customer, "items", List.of(lines)));
    }
}
