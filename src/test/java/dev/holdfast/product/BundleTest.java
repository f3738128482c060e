package dev.holdfast.product;

import static dev.holdfast.support.ShopApiFixture.createOrderBody;
import static dev.holdfast.support.ShopApiFixture.createProductBody;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.event.FeedReader;
import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.StockLevelSnapshot;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The set has two cups and a pot. Main can make one, and East two. */
class BundleTest extends AbstractMultiLocationTest {
    private TestProduct cup;
    private TestProduct pot;
    private TestProduct set;

    @BeforeEach
    void createSet() {
        cup = createStockedProduct(3, 5);
        pot = createStockedProduct(4, 2);
        set = shop.createBundle(cup.withQuantity(2), Map.of("productId", pot.id(), "quantity", 1));
    }

    @Test
    void stockIsTheCompleteSetsAtEachLocation() {
        assertThat(shop.describeProduct(set)).isEqualTo("ON_SALE 3");
        assertThat(shop.sendOrder(set.withQuantity(4))
                        .expectProblem(409, "OUT_OF_STOCK")
                        .requiredAt("/shortages/0/available")
                        .asLong())
                .isEqualTo(3);

        shop.placeOrder(set.withQuantity(3));

        assertThat(shop.describeProduct(set)).isEqualTo("SOLD_OUT 0");
        assertThat(getLevelsAt(cup, "main")).isEqualTo(new StockLevelSnapshot(1, 2, 0));
        assertThat(getLevelsAt(cup, EAST)).isEqualTo(new StockLevelSnapshot(1, 4, 0));
        assertThat(shop.listLedger(set)).isEmpty();
    }

    @Test
    void anOrderKeepsItsComponentsThroughRemovalShipmentAndReturn() {
        JsonNode order = shop.placePaidOrder(set.withQuantity(2));
        admin.patch(set.getAdminPath(), Map.of("components", List.of(pot.withQuantity(3))))
                .expectStatus(200);
        var oneSet = Map.<String, Object>of("items", List.of(set.withQuantity(1)), "restock", true);

        shop.postToOrder(order, "removals", oneSet).expectStatus(201);
        assertNoDrift();
        shop.shipOrder(order).expectStatus(200);
        assertThat(shop.getLevels(cup)).isEqualTo(new StockLevelSnapshot(6, 0, 0));
        shop.postToOrder(order, "returns", withField(oneSet, "location", "main"))
                .expectStatus(201);

        assertThat(shop.getLevels(cup)).isEqualTo(new StockLevelSnapshot(8, 0, 0));
        assertThat(shop.getLevels(pot)).isEqualTo(new StockLevelSnapshot(6, 0, 0));
        assertThat(shop.describeRefunds(order)).containsExactly("REMOVAL 1200", "RETURN 1200");
    }

    @Test
    void itCountsAgainstTheLimitsAndSaleStatusOfItsComponents() {
        admin.patch(cup.getAdminPath(), Map.of("limitPerCustomer", 3)).expectStatus(200);
        shop.sendOrder(set.withQuantity(2)).expectProblem(409, "PURCHASE_LIMIT");
        JsonNode order = shop.placeOrder(set.withQuantity(1));
        storefront
                .post(
                        "/orders",
                        withField(createOrderBody(cup.withQuantity(2)), "customerId", order.required("customerId")))
                .expectProblem(409, "PURCHASE_LIMIT");

        admin.patch(pot.getAdminPath(), Map.of("saleStartsAt", clock.instant().plus(Duration.ofDays(900))))
                .expectStatus(200);
        shop.sendOrder(set.withQuantity(1)).expectProblem(409, "NOT_ON_SALE");
        assertThat(shop.describeProduct(set)).startsWith("SCHEDULED");

        admin.patch(pot.getAdminPath(), withField(Map.of("draft", true), "saleStartsAt", null))
                .expectStatus(200);
        shop.sendOrder(set.withQuantity(1)).expectProblem(409, "NOT_ON_SALE");
        assertThat(shop.describeProduct(set)).isEqualTo("SOLD_OUT 0");
    }

    @Test
    void itDoesNotNestAndHasNoStockOfItsOwn() {
        admin.post("/admin/products", withField(createProductBody(), "components", List.of(set.withQuantity(1))))
                .expectInvalid("components");
        admin.patch(cup.getAdminPath(), Map.of("components", List.of(pot.withQuantity(1))))
                .expectInvalid("components");
        admin.patch(cup.getAdminPath(), Map.of("trackInventory", false)).expectInvalid("trackInventory");
        TestProduct tray = shop.createProduct(0);
        admin.patch(tray.getAdminPath(), Map.of("components", List.of(tray.withQuantity(1))))
                .expectInvalid("components");
        admin.patch(set.getAdminPath(), Map.of("backorderLimit", 1)).expectInvalid("backorderLimit");
        countStock(set, "main", 1).expectInvalid("sku");
    }

    @Test
    void itShowsTheNewSkuOfARenamedComponent() {
        admin.patch(cup.getAdminPath(), Map.of("sku", cup.sku() + "-2")).expectStatus(200);

        assertThat(admin.patch(set.getAdminPath(), Map.of("price", 1))
                        .expectStatus(200)
                        .required("components")
                        .findValuesAsString("sku"))
                .containsExactly(cup.sku() + "-2", pot.sku());
    }

    @Test
    void itSellsOutAndComesBackWithItsComponents() {
        FeedReader feed = FeedReader.openAtEnd(admin);

        shop.cancelOrder(shop.placeOrder(pot.withQuantity(6))).expectStatus(200);

        assertThat(feed.readEventsAbout(set))
                .map(event -> event.required("type").asString() + " " + event.requiredAt("/data/stock"))
                .containsExactly("stock.sold_out 0", "stock.back 3");
    }

    @Test
    void aShortfallOfAComponentNamesTheBundlesOrderAndStopsItsShipment() {
        JsonNode order = shop.placePaidOrder(set.withQuantity(1));

        JsonNode count = countStock(cup, "main", 1).expectStatus(201);

        assertThat(count.required("ordersAtRisk"))
                .map(risk -> getId(risk) + " " + risk.required("quantity"))
                .containsExactly(getId(order) + " 2");
        shop.shipOrder(order).expectProblem(409, "STOCK_PROMISED");
        shop.postToOrder(
                        order,
                        "reallocations",
                        Map.of("items", List.of(set.withQuantity(1)), "from", "main", "to", EAST))
                .expectStatus(201);
        assertThat(getStatus(shop.shipOrder(order).expectStatus(200))).isEqualTo("SHIPPED");
    }
}
