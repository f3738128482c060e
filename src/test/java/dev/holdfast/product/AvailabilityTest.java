package dev.holdfast.product;

import static dev.holdfast.support.ShopApiFixture.getStatus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.TestProduct;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AvailabilityTest extends AbstractIntegrationTest {
    @Test
    void aProductReflectsEveryStockChangeImmediately() {
        TestProduct mug = shop.createProduct(2);
        assertThat(getAvailability(mug)).isEqualTo("ON_SALE 2");

        JsonNode order = shop.placeOrder(mug.withQuantity(2));
        assertThat(getAvailability(mug)).isEqualTo("SOLD_OUT 0");

        shop.cancelOrder(order).expectStatus(200);
        assertThat(getAvailability(mug)).isEqualTo("ON_SALE 2");

        admin.post("/admin/stock/receipts", mug.withQuantity(3)).expectStatus(201);
        assertThat(getAvailability(mug)).isEqualTo("ON_SALE 5");
    }

    @Test
    void aProductMadeWithoutStockIsSoldOut() {
        TestProduct mug = shop.createProduct(Map.of());

        assertThat(getAvailability(mug)).isEqualTo("SOLD_OUT 0");
        assertThat(shop.listLedger(mug)).isEmpty();
        shop.sendOrder(mug.withQuantity(1)).expectProblem(409, "OUT_OF_STOCK");
    }

    @Test
    void listsFilterByStockAndStatus() {
        long category = shop.createCategory("Mugs", null);
        TestProduct soldOut = shop.createProduct(Map.of("categoryId", category, "stock", 1));
        TestProduct onSale = shop.createProduct(Map.of("categoryId", category, "stock", 1));
        TestProduct discontinued = shop.createProduct(Map.of("categoryId", category, "stock", 1));
        shop.placeOrder(soldOut.withQuantity(1));
        admin.delete(discontinued.getAdminPath()).expectStatus(204);

        assertThat(listProducts("/products?categoryId={}", category)).containsExactly(soldOut, onSale);
        assertThat(listProducts("/products?categoryId={}&inStock=true&limit=1", category))
                .containsExactly(onSale);
        assertThat(listProducts("/products?categoryId={}&inStock=false", category))
                .containsExactly(soldOut);
        assertThat(listProducts("/admin/products?categoryId={}", category))
                .containsExactly(soldOut, onSale, discontinued);
        assertThat(listProducts("/admin/products?categoryId={}&status=SOLD_OUT", category))
                .containsExactly(soldOut);
        assertThat(listProducts("/admin/products?categoryId={}&status=ON_SALE", category))
                .containsExactly(onSale);
        assertThat(listProducts("/admin/products?categoryId={}&status=DISCONTINUED", category))
                .containsExactly(discontinued);
    }

    private String getAvailability(TestProduct item) {
        JsonNode product = anonymous.get(item.getPath()).expectStatus(200);
        JsonNode inList = anonymous.listAll("/products?sku={}", item.sku()).get(0);
        assertThat(inList.get("stock")).isEqualTo(product.get("stock"));
        return getStatus(product) + " " + product.get("stock");
    }

    private Stream<TestProduct> listProducts(String path, long category) {
        return admin.listAll(path, category).stream()
                .map(product -> new TestProduct(
                        product.get("id").asLong(), product.get("sku").asString()));
    }
}
