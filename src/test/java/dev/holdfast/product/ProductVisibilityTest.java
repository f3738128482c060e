package dev.holdfast.product;

import static dev.holdfast.support.ShopApiFixture.createProductBody;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.event.FeedReader;
import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ProductVisibilityTest extends AbstractIntegrationTest {
    @ParameterizedTest
    @ValueSource(strings = {"DRAFT", "DISCONTINUED"})
    void anUnlistedProductDoesNotExistWithoutAKey(String status) {
        TestProduct item = shop.createProduct(Map.of("stock", 3, "draft", status.equals("DRAFT")));
        if (status.equals("DISCONTINUED")) {
            admin.delete(item.getAdminPath()).expectStatus(204);
        }
        String customer = createUniqueName("shopper");

        for (ApiClient caller : List.of(anonymous, anonymous.withToken("wrong"), createShopperClient(customer))) {
            caller.get(item.getPath()).expectProblem(404, "NOT_FOUND");
            caller.get(item.getPath() + "/availability").expectProblem(404, "NOT_FOUND");
        }
        createShopperClient(customer)
                .put("/carts/" + customer + "/items/" + item.id(), Map.of("quantity", 1))
                .expectProblem(404, "NOT_FOUND");
        assertThat(anonymous.listAll("/products?sku={}", item.sku())).isEmpty();
        assertThat(getStatus(storefront.get(item.getPath()).expectStatus(200))).isEqualTo(status);
        shop.sendOrder(item.withQuantity(1)).expectProblem(409, "NOT_ON_SALE");
    }

    @Test
    void theStatusFilterAgreesWithEachProductsStatus() {
        String name = createUniqueName("status");
        Map<String, Map<String, Object>> fieldsByStatus = Map.of(
                "ON_SALE",
                Map.of("trackInventory", false),
                "SOLD_OUT",
                Map.of(),
                "BACKORDER",
                Map.of("backorderLimit", 1),
                "DRAFT",
                Map.of("draft", true, "stock", 1),
                "SCHEDULED",
                Map.of("stock", 1, "saleStartsAt", clock.instant().plus(Duration.ofDays(900))));
        fieldsByStatus.values().forEach(fields -> shop.createProduct(withField(fields, "name", name)));

        for (String status : fieldsByStatus.keySet()) {
            assertThat(admin.listAll("/admin/products?q={}&status={}", name, status))
                    .map(ShopApiFixture::getStatus)
                    .containsExactly(status);
        }
    }

    @Test
    void aCartLeavesADiscontinuedProductOutOfItsTotalAndFlagsIt() {
        String cart = "/carts/" + createUniqueName("customer");
        TestProduct discontinued = shop.createProduct(1);
        for (TestProduct item :
                List.of(discontinued, shop.createProduct(Map.of("price", 7, "trackInventory", false)))) {
            storefront.put(cart + "/items/" + item.id(), Map.of("quantity", 1)).expectStatus(200);
        }

        admin.delete(discontinued.getAdminPath()).expectStatus(204);

        JsonNode view = storefront.get(cart).expectStatus(200);
        assertThat(view.required("total").asLong()).isEqualTo(7);
        assertThat(view.required("items"))
                .map(line -> line.required("unavailable") + " " + line.required("stock"))
                .containsExactly("true 1", "false null");
    }

    @Test
    void aBarcodeFindsItsOneProduct() {
        String barcode = createUniqueName("00");
        TestProduct item = shop.createProduct(Map.of("barcode", " " + barcode));

        assertThat(anonymous.listAll("/products?barcode={}", barcode))
                .map(ShopApiFixture::getId)
                .containsExactly("" + item.id());
        assertThat(anonymous.listAll("/products?barcode={}", barcode.substring(1)))
                .isEmpty();
        admin.post("/admin/products", withField(createProductBody(), "barcode", barcode))
                .expectProblem(409, "BARCODE_TAKEN");
        admin.patch(item.getAdminPath(), Map.of("price", 1)).expectStatus(200);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "İpek|ipek",
                "Café|cafe",
                "Cafe|CAFÉ",
                "Baker's|baker’s",
                "Baker’s|bakers",
                "Smørrebrød|smorrebrod",
                "Καφές|καφες",
                "T-Shirt|tshirt"
            })
    void searchIgnoresCaseAccentsAndPunctuation(String name, String query) {
        TestProduct item = shop.createProduct(Map.of("name", name));

        assertThat(anonymous.listAll("/products?sku={}&q={}", item.sku(), query))
                .hasSize(1);
    }

    @Test
    void raisingTheThresholdRaisesOneLowStockEvent() {
        TestProduct item = shop.createProduct(Map.of("stock", 4, "lowStockAt", 1));
        FeedReader feed = FeedReader.openAtEnd(admin);

        admin.patch(item.getAdminPath(), Map.of("lowStockAt", 10)).expectStatus(200);
        admin.patch(item.getAdminPath(), Map.of("lowStockAt", 11)).expectStatus(200);
        shop.placeOrder(item.withQuantity(1));

        assertThat(FeedReader.getTypes(feed.readEventsAbout(item)))
                .containsExactly("product.changed", "stock.low", "product.changed");
    }

    @Test
    void aRestockedProductIsBackOnlyOnceItIsRelisted() {
        TestProduct item = shop.createProduct(0);
        admin.delete(item.getAdminPath()).expectStatus(204);
        FeedReader feed = FeedReader.openAtEnd(admin);

        shop.receiveStock(item, 1, "main");
        admin.post(item.getAdminPath() + "/relist").expectStatus(200);

        assertThat(FeedReader.getTypes(feed.readEventsAbout(item)))
                .containsExactly("stock.changed", "product.changed", "stock.back");
    }
}
