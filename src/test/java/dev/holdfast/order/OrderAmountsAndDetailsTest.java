package dev.holdfast.order;

import static dev.holdfast.support.ShopApiFixture.createOrderBody;
import static dev.holdfast.support.ShopApiFixture.createUniqueName;
import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.withField;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OrderAmountsAndDetailsTest extends AbstractIntegrationTest {
    private static final Map<String, String> ADDRESS =
            Map.of("name", "Receiver", "line1", "세종대로 110", "city", "Seoul", "country", "KR");

    private TestProduct item;

    @BeforeEach
    void createProduct() {
        item = shop.createProduct(20);
    }

    @Test
    void linesOfOneProductAddUpOnlyAtOneUnitPrice() {
        var line = Map.<String, Object>of(
                "sku", item.sku(), "quantity", 2, "unitPrice", 1_000, "discount", 300, "tax", 170);

        JsonNode order = shop.placeOrder(line, line);

        assertThat(order.required("total").asLong()).isEqualTo(3_740);
        assertThat(order.required("items"))
                .singleElement()
                .satisfies(merged -> assertThat(Stream.of("quantity", "unitPrice", "discount", "tax", "total")
                                .map(field -> merged.required(field).asInt()))
                        .containsExactly(4, 1_000, 600, 340, 3_740));
        shop.sendOrder(line, item.withQuantity(1)).expectInvalid("items");
        shop.sendOrder(withField(line, "discount", 2_171)).expectInvalid("discount");
        shop.sendOrder(withField(line, "tax", -1)).expectInvalid("tax");
    }

    @Test
    void aChargeWithoutATypeIsADiscountOrAFee() {
        JsonNode order = shop.placeOrderWith(
                item.withQuantity(1),
                "charges",
                List.of(Map.of("label", "Coupon", "amount", -1), Map.of("label", "Wrap", "amount", 1)));

        assertThat(shop.reloadOrder(order).required("charges").findValuesAsString("type"))
                .containsExactly("DISCOUNT", "FEE");
    }

    @Test
    void anotherCurrencyNeedsUnitPricesAndStaysWithTheRefunds() {
        storefront
                .post("/orders", withField(createOrderBody(item.withQuantity(1)), "currency", "JPY"))
                .expectInvalid("unitPrice");
        storefront
                .post("/orders", withField(createOrderBody(item.withQuantity(1)), "currency", "yen"))
                .expectInvalid("currency");

        JsonNode order = shop.payOrder(
                        shop.placeOrderWith(withField(item.withQuantity(1), "unitPrice", 1_800), "currency", "JPY"))
                .expectStatus(200);
        shop.cancelOrder(order, Map.of("refund", true)).expectStatus(200);

        assertThat(shop.reloadOrder(order).required("currency").asString()).isEqualTo("JPY");
        assertThat(shop.listRefunds(order).getFirst().required("currency").asString())
                .isEqualTo("JPY");
    }

    @Test
    void aShopperMaySendOnlyTheAddressAndMetadata() {
        ApiClient shopper = createShopperClient(createUniqueName("shopper"));
        var body = Map.<String, Object>of(
                "items",
                List.of(item.withQuantity(1)),
                "charges",
                List.of(),
                "shippingAddress",
                ADDRESS,
                "metadata",
                Map.of("gift", "yes"));

        shopper.post("/orders", body).expectStatus(201);

        shopper.post("/orders", withField(body, "currency", "USD")).expectProblem(403, "FORBIDDEN");
        for (String field : List.of("unitPrice", "discount", "tax")) {
            shopper.post("/orders", withField(body, "items", List.of(withField(item.withQuantity(1), field, 1))))
                    .expectProblem(403, "FORBIDDEN");
        }
    }

    @Test
    void aPatchChangesOnlyTheFieldsThatItHas() {
        JsonNode order = shop.placeOrderWith(item.withQuantity(1), "metadata", Map.of("gift", " 🎁 ", "empty", ""));
        String path = "/admin/orders/" + getId(order);

        admin.patch(path, Map.of("shippingAddress", ADDRESS)).expectStatus(200);
        JsonNode stored = shop.reloadOrder(order);
        assertThat(stored.requiredAt("/shippingAddress/line1").asString()).isEqualTo("세종대로 110");
        assertThat(stored.required("metadata")).hasSize(2).isEqualTo(order.required("metadata"));

        JsonNode cleared =
                admin.patch(path, withField(Map.of(), "metadata", null)).expectStatus(200);
        assertThat(cleared.required("metadata")).isEmpty();
        assertThat(cleared.required("shippingAddress")).isEqualTo(stored.required("shippingAddress"));
    }

    @Test
    void theLargestMetadataIsStoredAndMoreIsRejected() {
        Map<String, Object> largest = IntStream.range(0, RequestLimits.MAX_METADATA_ENTRIES)
                .boxed()
                .collect(toMap(index -> "key" + index, _ -> "🎁".repeat(RequestLimits.MAX_METADATA_VALUE_CHARS)));

        JsonNode order = shop.placeOrderWith(item.withQuantity(1), "metadata", largest);

        assertThat(shop.reloadOrder(order)).isEqualTo(order);
        admin.patch("/admin/orders/" + getId(order), Map.of("metadata", withField(largest, "more", "")))
                .expectInvalid("metadata");
    }

    @Test
    void aRetryWithItsMetadataInAnotherOrderIsReplayed() {
        ApiClient keyed = storefront.withIdempotencyKey(item.sku());
        var body = createOrderBody(item.withQuantity(1));
        var metadata = new TreeMap<>(Map.of("a", "1", "b", "2"));

        JsonNode order =
                keyed.post("/orders", withField(body, "metadata", metadata)).expectStatus(201);

        assertThat(keyed.post("/orders", withField(body, "metadata", metadata.reversed()))
                        .expectStatus(201))
                .isEqualTo(order);
    }
}
