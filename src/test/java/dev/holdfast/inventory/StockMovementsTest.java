package dev.holdfast.inventory;

import static dev.holdfast.support.ConcurrentRunner.countOutcomes;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.StockLevelSnapshot;
import dev.holdfast.support.TestProduct;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class StockMovementsTest extends AbstractIntegrationTest {
    private static final long MAX_QUANTITY = 1_000_000_000_000L;

    @Test
    void stockIsShownInTotalAndByLocation() {
        TestProduct mug = shop.createProduct(10);
        shop.placeOrder(mug.withQuantity(2));
        shop.placePaidOrder(mug.withQuantity(3));

        JsonNode stock = admin.get("/admin/stock/{}", mug.id()).expectStatus(200);

        assertThat(stock.get("productId").asLong()).isEqualTo(mug.id());
        assertThat(stock.get("sku").asString()).isEqualTo(mug.sku());
        assertThat(stock.get("onHand").asLong()).isEqualTo(10);
        assertThat(StockLevelSnapshot.of(stock)).isEqualTo(new StockLevelSnapshot(5, 2, 3));
        assertThat(stock.get("locations")).singleElement().satisfies(location -> {
            assertThat(location.get("location").asString()).isEqualTo("main");
            assertThat(StockLevelSnapshot.of(location)).isEqualTo(new StockLevelSnapshot(5, 2, 3));
        });
        assertThat(admin.listAll("/admin/stock?limit=500")).contains(stock);
        assertThat(admin.listAll("/admin/stock?limit=500&location=MAIN")).contains(stock);
    }

    /** The index of low levels ends at 100. */
    @ParameterizedTest
    @ValueSource(ints = {0, 3, 99, 100, 5_000})
    void theLowStockListHasWhatFellToItsThreshold(int threshold) {
        TestProduct low = shop.createProduct(Map.of("stock", threshold + 1, "lowStockAt", threshold));
        TestProduct aboveThreshold = shop.createProduct(Map.of("stock", threshold + 1, "lowStockAt", threshold));
        shop.placeOrder(low.withQuantity(1));

        assertThat(admin.listAll("/admin/stock?low=true&limit=500"))
                .extracting(stock -> stock.get("sku").asString())
                .contains(low.sku())
                .doesNotContain(aboveThreshold.sku());
    }

    @Test
    void aReceiptAddsToWhatIsAvailable() {
        TestProduct mug = shop.createProduct(Map.of());

        assertThat(StockLevelSnapshot.of(sendReceipt(mug.withQuantity(3)).expectStatus(201)))
                .isEqualTo(new StockLevelSnapshot(3, 0, 0));
        sendReceipt(Map.of("productId", mug.id(), "quantity", 4, "location", " Main"))
                .expectStatus(201);

        shop.assertStock(mug, 7, 0, 0);
        assertThat(shop.listLedger(mug)).containsExactly("RECEIPT 3", "RECEIPT 4");
    }

    @Test
    void simultaneousFirstReceiptsAllCount() {
        TestProduct mug = shop.createProduct(Map.of());

        assertThat(countOutcomes(ConcurrentRunner.runConcurrently(20, n -> sendReceipt(mug.withQuantity(1)))))
                .containsOnlyKeys("201");

        shop.assertStock(mug, 20, 0, 0);
    }

    @Test
    void anAdjustmentIncreasesOrDecreasesStock() {
        TestProduct mug = shop.createProduct(5);

        sendAdjustment(mug, -2).expectStatus(201);
        sendAdjustment(mug, 1).expectStatus(201);

        shop.assertStock(mug, 4, 0, 0);
        assertThat(shop.listLedger(mug)).containsExactly("RECEIPT 5", "ADJUSTMENT -2", "ADJUSTMENT 1");
    }

    @Test
    void anAdjustmentCannotRemoveAllocatedUnits() {
        TestProduct mug = shop.createProduct(5);
        shop.placeOrder(mug.withQuantity(2));
        shop.placePaidOrder(mug.withQuantity(1));

        sendAdjustment(mug, -3).expectProblem(409, "STOCK_PROMISED");
        sendAdjustment(mug, -2).expectStatus(201);

        shop.assertStock(mug, 0, 2, 1);
    }

    @Test
    void anInvalidMovementChangesNothing() {
        TestProduct mug = shop.createProduct(5);

        sendReceipt(mug.withQuantity(0)).expectInvalid("quantity");
        sendReceipt(mug.withQuantity(-1)).expectInvalid("quantity");
        sendAdjustment(mug, 0).expectInvalid("quantity");
        sendAdjustment(mug, Long.MIN_VALUE).expectInvalid("quantity");
        admin.post("/admin/stock/adjustments", mug.withQuantity(1)).expectInvalid("note");
        sendReceipt(withField(mug.withQuantity(1), "location", "moon")).expectProblem(422, "UNKNOWN_LOCATION");
        sendReceipt(Map.of("sku", createUniqueName("none"), "quantity", 1)).expectProblem(422, "UNKNOWN_PRODUCT");

        assertThat(shop.listLedger(mug)).containsExactly("RECEIPT 5");
    }

    @Test
    void stockIsExactPastThirtyTwoBits() {
        TestProduct pin = shop.createProduct(Integer.MAX_VALUE);

        sendReceipt(pin.withQuantity(Integer.MAX_VALUE)).expectStatus(201);

        shop.assertStock(pin, 4_294_967_294L, 0, 0);
        assertThat(anonymous.get(pin.getPath()).expectStatus(200).get("stock").asLong())
                .isEqualTo(4_294_967_294L);
    }

    @Test
    void aLevelCannotPassItsLimitEvenWhileUnitsAreHeld() {
        TestProduct pin = shop.createProduct(MAX_QUANTITY);
        JsonNode order = shop.placeOrder(pin.withQuantity(1));

        sendReceipt(pin.withQuantity(1)).expectInvalid();
        sendReceipt(pin.withQuantity(Long.MAX_VALUE)).expectInvalid();
        sendAdjustment(pin, 1).expectInvalid();

        shop.cancelOrder(order).expectStatus(200);
        shop.assertStock(pin, MAX_QUANTITY, 0, 0);
    }

    @Test
    void anUnknownProductHasNoStockPage() {
        admin.get("/admin/stock/{}", Long.MAX_VALUE).expectProblem(404, "NOT_FOUND");
    }

    private ApiResponse sendReceipt(Map<String, Object> body) {
        return admin.post("/admin/stock/receipts", body);
    }

    private ApiResponse sendAdjustment(TestProduct item, long quantity) {
        return admin.post(
                "/admin/stock/adjustments", withField(item.withQuantity(quantity), "note", "Found in a count"));
    }
}
