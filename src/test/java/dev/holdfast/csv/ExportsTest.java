package dev.holdfast.csv;

import static dev.holdfast.support.ShopApiFixture.getId;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ExportsTest extends AbstractCsvTest {
    @Test
    void exportedTextCannotRunAsAFormulaAndImportsBackUnchanged() throws IOException {
        long category = shop.createCategory("=" + prefix + " > odd", null);
        List<String> names =
                List.of("=1+1", "+1", "-1", "@a", "\t=1", " =1", "'=1", "''-1", "'plain", " a,\"b\"\r\nc ", "머그");
        for (int i = 0; i < names.size(); i++) {
            shop.createProduct(Map.of(
                    "sku",
                    "-" + prefix + i,
                    "name",
                    names.get(i),
                    "description",
                    "",
                    "categoryId",
                    category,
                    "limitGroup",
                    prefix,
                    "stock",
                    i));
        }
        assertThat(exportRows("products", "limit_group", prefix))
                .allSatisfy(row -> assertThat(row.values()).noneMatch(cell -> cell.matches("(?s)\\s*[-=+@].*")))
                .map(row -> row.get("name"))
                .containsExactly(
                        "'=1+1",
                        "'+1",
                        "'-1",
                        "'@a",
                        "'\t=1",
                        "' =1",
                        "''=1",
                        "'''-1",
                        "'plain",
                        " a,\"b\"\r\nc ",
                        "머그");
        for (String kind : List.of("products", "stock")) {
            JsonNode report = admin.withHeader("Content-Type", "text/csv")
                    .post("/admin/imports/" + kind, export(kind))
                    .expectStatus(200);
            assertThat(report.get("changes")).isEmpty();
            assertThat(report.get("unchanged").asInt())
                    .isEqualTo(report.get("rows").asInt())
                    .isGreaterThanOrEqualTo(names.size());
        }
    }

    @Test
    void anEscapedCellImportsAsItsOriginalText() {
        sendImport("products", "sku,name,price\n~A,'=1+1,1\n~B,'plain,1\n").expectStatus(200);
        assertThat(getProductJson("A").get("name").asString()).isEqualTo("=1+1");
        assertThat(getProductJson("B").get("name").asString()).isEqualTo("'plain");
    }

    @Test
    void everyRowIsExportedOnceHoweverManyPagesItTakes() {
        sendImport("products", "sku,name,price,stock\n" + generateLines(1_001, "~%d,Mug,1,3"))
                .expectStatus(200);
        for (String kind : List.of("products", "stock", "ledger")) {
            assertThat(export(kind).lines().filter(line -> line.contains(prefix)))
                    .as(kind)
                    .hasSize(1_001)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void theStockFileHasBothQuantitiesForEachLocation() throws IOException {
        TestProduct mug = createStockedProduct(5, 2);
        shop.placeOrder(mug.withQuantity(3));
        assertThat(exportRows("stock", "sku", mug.sku()))
                .map(row -> String.join(
                        " ",
                        row.get("location"),
                        row.get("on_hand"),
                        row.get("expected_on_hand"),
                        row.get("available")))
                .containsExactly("East 2 2 2", "main 5 5 2");
    }

    @Test
    void aPeriodHasItsOrdersRefundsAndLedgerEntries() throws IOException {
        TestProduct mug = shop.createProduct(5);
        JsonNode order =
                shop.placePaidOrder(mug.withQuantity(2), shop.createProduct(5).withQuantity(1));
        shop.cancelOrder(order, Map.of("refund", true)).expectStatus(200);
        String id = ShopApiFixture.getId(order);
        String placed = order.get("createdAt").asString();

        assertThat(exportRows("orders?from=" + placed, "id", id))
                .map(row -> String.join(
                        "|", row.get("status"), row.get("total"), row.get("quantity"), row.get("unit_price")))
                .containsExactly("CANCELLED|36.00|2|12.00", "CANCELLED||1|12.00");
        assertThat(exportRows("refunds?from=" + placed, "order_id", id))
                .map(row -> row.get("amount"))
                .containsExactly("36.00");
        assertThat(exportRows("ledger?from=" + placed, "reference", id))
                .map(row -> row.get("quantity"))
                .containsExactlyInAnyOrder("-2", "-1", "2", "1");
        for (String kind : List.of("orders", "refunds", "ledger")) {
            assertThat(export(kind + "?to=" + placed)).doesNotContain(id);
        }
    }

    @Test
    void financeGetsSeparateAmountsInEachOrdersCurrency() throws IOException {
        TestProduct mug = shop.createProduct(5);
        var line = Map.<String, Object>of(
                "sku", mug.sku(), "quantity", 2, "unitPrice", 1_000, "discount", 100, "tax", 190);
        JsonNode order = storefront
                .post(
                        "/orders",
                        Map.of(
                                "customerId",
                                "finance",
                                "currency",
                                "JPY",
                                "items",
                                List.of(line),
                                "charges",
                                List.of(
                                        Map.of("label", "Coupon", "amount", -50),
                                        Map.of("label", "Post", "amount", 500, "type", "SHIPPING"),
                                        Map.of("label", "Tax on post", "amount", 50, "type", "TAX"),
                                        Map.of("label", "Wrap", "amount", 30))))
                .expectStatus(201);
        shop.payOrder(order).expectStatus(200);
        shop.postToOrder(order, "refunds", Map.of("amount", 500, "reason", "GOODWILL"))
                .expectStatus(201);

        assertThat(exportRows("orders", "id", getId(order)))
                .map(row -> Stream.of(
                                "currency",
                                "subtotal",
                                "discount",
                                "tax",
                                "shipping",
                                "fees",
                                "total",
                                "paid",
                                "refunded",
                                "line_total")
                        .map(row::get)
                        .collect(joining(" ")))
                .containsExactly("JPY 2000 150 240 500 30 2620 2620 500 2090");
        assertThat(exportRows("refunds", "order_id", getId(order)))
                .map(row -> row.get("currency") + " " + row.get("amount"))
                .containsExactly("JPY 500");
    }

    @Test
    void paymentsAndShipmentsBelongToThePeriodOfTheirOwnDate() throws IOException {
        TestProduct mug = shop.createProduct(5);
        JsonNode order = shop.placeOrder(mug.withQuantity(2));
        shop.payPart(order, prefix + "early", 400).expectStatus(200);
        clock.advance(Duration.ofSeconds(2));
        Instant periodStart = clock.instant().minusSeconds(1);
        shop.payPart(order, prefix + "late", 2_000).expectStatus(200);
        shop.postToOrder(order, "shipments", Map.of("trackingNumber", "=1+1")).expectStatus(201);

        assertThat(exportRows("payments?to=" + periodStart, "order_id", getId(order)))
                .map(row -> row.get("amount"))
                .containsExactly("4.00");
        assertThat(exportRows("payments?from=" + periodStart, "order_id", getId(order)))
                .map(row -> row.get("amount"))
                .containsExactly("20.00");
        assertThat(exportRows("shipments?to=" + periodStart, "order_id", getId(order)))
                .isEmpty();
        assertThat(exportRows("shipments?from=" + periodStart, "order_id", getId(order)))
                .map(row -> row.get("tracking_number") + " " + row.get("quantity"))
                .containsExactly("'=1+1 2");
    }

    @Test
    void paymentsAndShipmentsOfOneInstantAreExportedOnceAcrossPages() throws IOException {
        TestProduct mug = shop.createProduct(510);
        Instant start = clock.instant();
        ConcurrentRunner.runConcurrently(
                30,
                _ -> IntStream.range(0, 17)
                        .mapToObj(_ -> shop.shipOrder(shop.placePaidOrder(mug.withQuantity(1)))
                                .expectStatus(200))
                        .toList());

        for (String kind : List.of("payments", "shipments")) {
            assertThat(export(kind + "?from=" + start).lines().skip(1))
                    .as(kind)
                    .hasSize(510)
                    .doesNotHaveDuplicates();
        }
    }
}
