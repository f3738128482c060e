package dev.holdfast.order;

import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A removal or return refunds what the customer paid for the units. */
class DefaultRefundTest extends AbstractIntegrationTest {
    private TestProduct item;

    @BeforeEach
    void createProduct() {
        item = shop.createProduct(10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"removals", "returns"})
    void anOrderDiscountIsSharedByTheUnits(String resource) {
        JsonNode order = placePaidOrder(2, 2_000, Map.of("label", "Coupon", "amount", -2_000));
        if (resource.equals("returns")) {
            shop.shipOrder(order).expectStatus(200);
        }

        assertThat(reverseOneUnit(order, resource)).isEqualTo(1_000);
    }

    @Test
    void shippingIsRefundedWithTheLastUnitOnly() {
        JsonNode order = placePaidOrder(3, 2_000, createCharge("SHIPPING", 500), createCharge("DISCOUNT", -1_500));

        assertThat(reverseOneUnit(order, "removals")).isEqualTo(1_500);
        shop.shipOrder(order).expectStatus(200);
        assertThat(reverseOneUnit(order, "returns")).isEqualTo(1_500);
        assertThat(reverseOneUnit(order, "returns")).isEqualTo(2_000);
    }

    @Test
    void returningTheOnlyUnitRefundsTaxAndShipping() {
        JsonNode order = placePaidOrder(1, 3_000, createCharge("TAX", 600), createCharge("SHIPPING", 450));
        shop.shipOrder(order).expectStatus(200);

        assertThat(reverseOneUnit(order, "returns")).isEqualTo(4_050);
    }

    @Test
    void aTaxChargeIsSharedByTheUnits() {
        JsonNode order = placePaidOrder(2, 1_000, createCharge("TAX", 400));
        shop.shipOrder(order).expectStatus(200);

        assertThat(reverseOneUnit(order, "returns")).isEqualTo(1_200);
    }

    @Test
    void aLineKeepsItsOwnDiscountAndTax() {
        JsonNode order = shop.placePaidOrder(
                Map.of("sku", item.sku(), "quantity", 2, "discount", 400, "tax", 200),
                shop.createProduct(1).withQuantity(1));

        assertThat(reverseOneUnit(order, "removals")).isEqualTo(1_100);
    }

    @Test
    void aDefaultIsAtMostWhatIsLeftOfThePayments() {
        JsonNode order = placePaidOrder(2, 1_000);
        shop.postToOrder(order, "refunds", Map.of("amount", 1_700, "reason", "GOODWILL"))
                .expectStatus(201);

        assertThat(reverseOneUnit(order, "removals")).isEqualTo(300);
        assertThat(reverseOneUnit(order, "removals")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"dryrun=true", "dry_run=true", "dryRun=", "dryRun=false&dryRun=true"})
    void aMistypedDryRunStoresNothing(String query) {
        JsonNode order = placePaidOrder(2, 1_000);

        shop.postToOrder(order, "removals?" + query, createReversal()).expectInvalid();

        assertThat(shop.reloadOrder(order)).isEqualTo(order);
    }

    private JsonNode placePaidOrder(long quantity, long unitPrice, Object... charges) {
        return shop.payOrder(shop.placeOrderWith(
                        withField(item.withQuantity(quantity), "unitPrice", unitPrice), "charges", List.of(charges)))
                .expectStatus(200);
    }

    /** Returns the refund, after asserting that a dry run predicts it and changes nothing. */
    private long reverseOneUnit(JsonNode order, String resource) {
        JsonNode before = shop.reloadOrder(order);
        JsonNode preview = admin.withoutIdempotencyKey()
                .post("/admin/orders/" + getId(order) + "/" + resource + "?dryRun=true", createReversal())
                .expectStatus(200);
        assertThat(shop.reloadOrder(order)).isEqualTo(before);

        long refund = shop.postToOrder(order, resource, createReversal())
                        .expectStatus(201)
                        .required("refunded")
                        .asLong()
                - before.required("refunded").asLong();
        assertThat(preview.required("refundAmount").asLong()).isEqualTo(refund);
        return refund;
    }

    private Map<String, Object> createReversal() {
        return Map.of("items", List.of(item.withQuantity(1)), "restock", true);
    }

    private static Map<String, Object> createCharge(String type, long amount) {
        return Map.of("label", "Charge", "amount", amount, "type", type);
    }
}
