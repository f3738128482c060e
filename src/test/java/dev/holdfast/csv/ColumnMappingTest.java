package dev.holdfast.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiClient;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The WooCommerce and Magento presets, and a caller's own mapping. */
class ColumnMappingTest extends AbstractCsvTest {
    @Test
    void wooCommerceRowsWithoutSkusAreIdentifiedByTheirIds() {
        long id = System.nanoTime();
        String file = """
                ID,Type,SKU,Name,Published,In stock?,Stock,Backorders allowed?,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)
                #1,variable,,Apron,1,1,,0,,,Size,"S, M"
                #2,variation,,Apron - S,1,1,3,0,20,id:#1,Size,S
                #3,variation,,Apron - M,1,backorder,0,notify,20,id:#1,Size,M
                """.replace("#", String.valueOf(id / 10));
        sendImport("products", file).expectStatus(200);

        JsonNode group = admin.get("/admin/product-groups/id-{}1", id / 10).expectStatus(200);
        assertThat(group.get("name").asString()).isEqualTo("Apron");
        assertThat(group.get("variants"))
                .map(variant -> variant.get("sku").asString() + " "
                        + variant.at("/options/Size").asString() + " "
                        + variant.get("status").asString())
                .containsExactly("id-" + id / 10 + "2 S ON_SALE", "id-" + id / 10 + "3 M BACKORDER");
        assertThat(getSummary(sendImport("products", file).expectStatus(200)))
                .isEqualTo("3 rows: 0 created, 0 changed, 2 unchanged");
    }

    @Test
    void aBlankWooCommerceStockIsNotTrackedUnlessItIsSoldOutOrShared() {
        JsonNode report = sendImport("products", """
                Type,SKU,Name,Published,In stock?,Stock,Regular price,Parent
                simple,~A,Mug,1,1,,5,
                simple,~B,Mug,1,0,,5,
                simple,~DRAFT,Mug,'-1,1,,,
                variable,~PARENT,Mug,1,1,7,,
                variation,~C,Mug,1,1,,5,~PARENT
                """).expectStatus(200);
        assertThat(Stream.of("A", "B", "C").map(sku -> shop.describeProduct(getProduct(sku))))
                .containsExactly("ON_SALE null", "SOLD_OUT 0", "SOLD_OUT 0");
        assertStartWith(
                getNotes(report.get("skipped")),
                "4 Regular price is required",
                "5 A product of the type variable",
                "6 Stock that is shared");
    }

    @Test
    void wooCommerceEscapesAreDecoded() throws IOException {
        sendImport(
                        "products",
                        "SKU,Name,Regular price,Categories,Description\n~A,Pot,5,~Pots &amp; Pans > &gt; 2 l,\"One\r\\nTwo\\\\n\"\n")
                .expectStatus(200);
        assertThat(exportRows("products", "sku", prefix + "A"))
                .map(row -> row.get("category") + "|" + row.get("description"))
                .containsExactly(prefix + "Pots & Pans > \\> 2 l|One\nTwo\\n");
    }

    @Test
    void magentoQuantitiesThatCannotBeHeldAreReported() {
        TestProduct fractional = createProduct("A", 5);
        TestProduct negative = createProduct("B", 5);
        JsonNode report = sendImport(
                        "stock", "source_code,sku,status,quantity\ndefault,~A,1,6.8800\ndefault,~B,1,-3.0000\n")
                .expectStatus(200);
        assertStartWith(getNotes(report.get("skipped")), "2 quantity must be a whole number", "3 quantity is -3");
        shop.assertStock(fractional, 5, 0, 0);
        shop.assertStock(negative, 0, 0, 0);
    }

    @ParameterizedTest
    @CsvSource({"Артикул,Имя,Базовая цена", "Artikelnummer,Name,Regulärer Preis"})
    void translatedTitlesLoadWithAMapping(String skuTitle, String nameTitle, String priceTitle) {
        String file = "%s,%s,%s\n~A,Pots &amp; Pans,\"12,50\"\n".formatted(skuTitle, nameTitle, priceTitle);
        assertStartWith(getErrors(sendImport("products", file)), "1 No header");
        admin.withHeader("Content-Type", "text/csv")
                .post(
                        "/admin/imports/products?format=WOOCOMMERCE"
                                + toQuery("sku:" + skuTitle, "name:" + nameTitle, "price:" + priceTitle),
                        file.replace("~", prefix))
                .expectStatus(200);
        assertThat(getProductJson("A").get("name").asString()).isEqualTo("Pots & Pans");
        assertThat(getProductJson("A").get("price").asLong()).isEqualTo(1250);
    }

    @Test
    void aMappingIsValidatedAndIsPartOfTheIdempotentRequest() {
        TestProduct product = createProduct("A", 5);
        String file = "sku,\"Units, counted\",Other\n~A,8,9\n";
        ApiClient keyed = admin.withIdempotencyKey(prefix);
        sendImport("stock?column=price:Other", file).expectInvalid("column");
        sendImport("stock?format=WOOCOMMERCE", file).expectInvalid("format");
        assertStartWith(
                getErrors(sendImport("stock?column=on_hand:Missing", file)), "1 [Missing] The header has no column");
        sendImport(keyed, "stock?location=main" + toQuery("on_hand:Units, counted"), file)
                .expectStatus(200);
        sendImport(keyed, "stock?location=main&column=on_hand:Other", file)
                .expectProblem(422, "IDEMPOTENCY_KEY_REUSED");
        shop.assertStock(product, 8, 0, 0);
    }

    private static String toQuery(String... columns) {
        return Stream.of(columns)
                .map(column -> "&column=" + URLEncoder.encode(column, UTF_8))
                .collect(joining());
    }
}
