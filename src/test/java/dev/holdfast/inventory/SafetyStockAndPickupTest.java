package dev.holdfast.inventory;

import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.event.FeedReader;
import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SafetyStockAndPickupTest extends AbstractMultiLocationTest {
    @Test
    void onlyAnOrderThatNamesTheLocationTakesItsSafetyStock() {
        TestProduct item = shop.createProduct(5);
        FeedReader feed = FeedReader.openAtEnd(admin);

        JsonNode stock = admin.put("/admin/stock/" + item.id() + "/locations/MAIN", Map.of("safetyStock", 2))
                .expectStatus(200);

        assertThat(stock.required("available").asLong()).isEqualTo(5);
        assertThat(shop.describeProduct(item)).isEqualTo("ON_SALE 3");
        shop.sendOrder(item.withQuantity(4)).expectProblem(409, "OUT_OF_STOCK");
        shop.placeOrder(item.withQuantity(3));
        assertThat(FeedReader.getTypes(feed.readEventsAbout(item))).containsExactly("stock.sold_out");
        shop.placeOrderWith(item.withQuantity(2), "location", "main");
    }

    @Test
    void aPickupStoreShowsItsStockAndSuppliesOnlyOrdersThatNameIt() {
        String store = createUniqueName("store");
        admin.post(
                        "/admin/locations",
                        Map.of(
                                "code",
                                store,
                                "name",
                                "Store",
                                "priority",
                                -1,
                                "active",
                                true,
                                "pickup",
                                true,
                                "autoAllocate",
                                false))
                .expectStatus(201);
        admin.put("/admin/locations/" + store, Map.of("name", "High Street", "priority", -1, "active", true))
                .expectStatus(200);
        TestProduct item = shop.createProduct(1);
        TestProduct pair = shop.createBundle(item.withQuantity(2));
        shop.receiveStock(item, 5, store);

        assertThat(shop.describeProduct(item)).isEqualTo("ON_SALE 1");
        assertThat(listAvailability(item)).contains("High Street 5").noneMatch(entry -> entry.startsWith("Main"));
        assertThat(listAvailability(pair)).contains("High Street 2");
        shop.sendOrder(item.withQuantity(2)).expectProblem(409, "OUT_OF_STOCK");
        shop.placeOrderWith(pair.withQuantity(2), "location", store);
        assertThat(listAvailability(item)).contains("High Street 1");
    }

    @Test
    void stockIsListedBySku() {
        TestProduct item = shop.createProduct(5);

        assertThat(admin.listAll("/admin/stock?sku={}", item.sku().toLowerCase(Locale.ROOT)))
                .map(stock -> stock.required("productId").asLong())
                .containsExactly(item.id());
    }

    private List<String> listAvailability(TestProduct item) {
        return anonymous
                .get(item.getPath() + "/availability")
                .expectStatus(200)
                .required("items")
                .valueStream()
                .map(entry -> entry.required("name").asString() + " " + entry.required("stock"))
                .toList();
    }
}
