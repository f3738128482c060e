package dev.holdfast.product;

import static dev.holdfast.support.ShopApiFixture.getStatus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class UntrackedAndUnshippedProductTest extends AbstractMultiLocationTest {
    @Test
    void anUntrackedProductNeverSellsOutAndWritesNoLedgerEntry() {
        TestProduct item = shop.createProduct(Map.of("trackInventory", false));

        JsonNode order = shop.placePaidOrder(item.withQuantity(1_000_000));
        assertNoDrift();
        shop.shipOrder(order).expectStatus(200);
        shop.postToOrder(
                        order,
                        "returns",
                        Map.of("items", List.of(item.withQuantity(1)), "restock", true, "location", "main"))
                .expectStatus(201);

        assertThat(shop.describeProduct(item)).isEqualTo("ON_SALE null");
        assertThat(shop.listLedger(item)).isEmpty();
        countStock(item, "main", 1).expectInvalid("sku");
    }

    @Test
    void anOpenOrderKeepsWhetherItsProductWasTracked() {
        TestProduct item = shop.createProduct(3);
        JsonNode tracked = shop.placeOrder(item.withQuantity(2));
        admin.patch(item.getAdminPath(), Map.of("trackInventory", false)).expectStatus(200);
        JsonNode untracked = shop.placeOrder(item.withQuantity(9));
        admin.patch(item.getAdminPath(), Map.of("trackInventory", true)).expectStatus(200);

        shop.cancelOrder(untracked).expectStatus(200);
        shop.payOrder(tracked).expectStatus(200);

        shop.assertStock(item, 1, 0, 2);
    }

    @Test
    void aTicketIsShippedAtItsPayment() {
        TestProduct ticket = shop.createProduct(Map.of("stock", 5, "requiresShipping", false));

        JsonNode order = shop.placePaidOrder(ticket.withQuantity(2));

        assertThat(getStatus(order)).isEqualTo("SHIPPED");
        assertThat(shop.reloadOrder(order)).isEqualTo(order);
        assertThat(order.required("shipments")).isEmpty();
        shop.assertStock(ticket, 3, 0, 0);
    }

    @Test
    void aCouponIsOnNoPickListAndShipsWithTheFirstShipment() {
        TestProduct coupon = shop.createProduct(Map.of("stock", 1, "requiresShipping", false));
        TestProduct mug = createStockedProduct(0, 2);
        JsonNode order = shop.placePaidOrder(coupon.withQuantity(1), mug.withQuantity(2));
        assertThat(admin.listAll("/admin/orders?location=main&productId={}", coupon.id()))
                .isEmpty();
        shop.assertStock(coupon, 0, 0, 1);

        JsonNode shipped = shop.postToOrder(order, "shipments", Map.of("items", List.of(mug.withQuantity(1))))
                .expectStatus(201);

        assertThat(shipped.required("items").findValuesAsString("shipped")).containsExactly("1", "1");
        shop.assertStock(coupon, 0, 0, 0);
    }

    @Test
    void aUnitDeliveredDuringAShortfallLeavesNoNegativeStock() {
        TestProduct coupon = shop.createProduct(Map.of("stock", 2, "requiresShipping", false));
        JsonNode order = shop.placeOrder(coupon.withQuantity(2));
        admin.post("/admin/stock/counts", Map.of("sku", coupon.sku(), "onHand", 1, "location", "main"))
                .expectStatus(201);

        assertThat(getStatus(shop.payOrder(order).expectStatus(200))).isEqualTo("SHIPPED");

        assertThat(shop.getStockFigure(coupon, "onHand")).isZero();
        assertThat(shop.getStockFigure(coupon, "shortfall")).isZero();
        shop.assertStock(coupon, 0, 0, 0);
    }
}
