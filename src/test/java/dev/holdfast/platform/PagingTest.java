package dev.holdfast.platform;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PagingTest extends AbstractIntegrationTest {
    private static final List<String> LISTS = List.of(
            "/products?",
            "/categories?",
            "/orders?customerId=c&",
            "/admin/products?",
            "/admin/orders?",
            "/admin/refunds?",
            "/admin/stock?",
            "/admin/ledger?");

    @Test
    void aPageHasFiftyItemsByDefault() {
        long category = shop.createCategory("Paged", null);
        List<Long> ids = Stream.generate(
                        () -> shop.createProduct(Map.of("categoryId", category)).id())
                .limit(51)
                .toList();
        String path = "/products?categoryId=" + category;

        assertThat(anonymous.get(path).expectStatus(200).get("items")).hasSize(50);
        assertThat(anonymous
                        .get(path + "&limit=51")
                        .expectStatus(200)
                        .get("nextCursor")
                        .isNull())
                .isTrue();
        assertThat(anonymous.listAll(path + "&limit=7"))
                .extracting(product -> product.get("id").asLong())
                .isSorted()
                .isEqualTo(ids);
    }

    @Test
    void ordersPlacedInOneInstantAreEachListedOnce() {
        TestProduct mug = shop.createProduct(40);
        List<String> ids = ConcurrentRunner.runConcurrently(40, n -> getId(shop.placeOrder(mug.withQuantity(1))));

        assertThat(admin.listAll("/admin/orders?productId={}&limit=3", mug.id()))
                .extracting(ShopApiFixture::getId)
                .containsExactlyInAnyOrderElementsOf(ids);
    }

    @Test
    void aNewOrderDoesNotShiftTheNextPage() {
        var line = shop.createProduct(5).withQuantity(1);
        String customer = createUniqueName("customer");
        JsonNode oldest = shop.placeOrderWith(line, "customerId", customer);
        clock.advance(Duration.ofSeconds(1));
        shop.placeOrderWith(line, "customerId", customer);
        String path = "/orders?limit=1&customerId=" + customer;
        String cursor = storefront.get(path).expectStatus(200).get("nextCursor").asString();

        shop.placeOrderWith(line, "customerId", customer);

        assertThat(storefront.get(path + "&cursor={}", cursor).expectStatus(200).get("items"))
                .containsExactly(oldest);
    }

    @Test
    void everyListTakesALimitOfOneToFiveHundred() {
        assertThat(LISTS).allSatisfy(list -> {
            assertThat(admin.get(list + "limit=1")
                            .expectStatus(200)
                            .get("items")
                            .size())
                    .isLessThanOrEqualTo(1);
            admin.get(list + "limit=500").expectStatus(200);
            Stream.of("0", "-1", "501", "many")
                    .forEach(limit -> admin.get(list + "limit=" + limit).expectInvalid("limit"));
        });
    }

    @Test
    void everyListRejectsAnInvalidCursor() {
        assertThat(LISTS)
                .allSatisfy(list -> Stream.of("nonsense", "%%%", "9".repeat(100))
                        .forEach(cursor -> admin.get(list + "cursor={}", cursor).expectInvalid("cursor")));
    }
}
