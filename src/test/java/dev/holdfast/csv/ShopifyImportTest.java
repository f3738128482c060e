package dev.holdfast.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.TestProduct;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ShopifyImportTest extends AbstractCsvTest {
    private static final String OLD_TITLES =
            "Handle,Title,Body (HTML),Type,Published,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Tracker,"
                    + "Variant Inventory Qty,Variant Inventory Policy,Variant Price,Variant Requires Shipping,Variant Barcode,Image Src,Status\n";
    private static final String NEW_TITLES =
            "URL handle,Title,Description,Type,Published on online store,Option1 name,Option1 value,SKU,Inventory tracker,"
                    + "Inventory quantity,Continue selling when out of stock,Price,Requires shipping,Barcode,Product image URL,Status\n";
    private static final String PRODUCT_ROWS = """
            ~tee,Tee,<p>Soft</p>,~Tops,true,Size,S,,shopify,5,deny,20.00,true,'~01,/front.png,active
            ~tee,,,,,,M,~TEE-M,shopify,-2,continue,21.00,true,,/back.png,
            ~tee,,,,,,,,,,,,,,/side.png,
            ~card,Card,,,true,Title,Default Title,,,0.0,deny,10.00,false,,,active
            ~cap,Cap,,,true,Title,Default Title,~CAP,shopify,0,deny,9.00,true,,,draft
            ~hat,Hat,,,true,Title,Default Title,~HAT,shopify,0,deny,9.00,true,,,archived
            """;
    private static final String INVENTORY_TITLES = "Handle,Title,Option1 Name,Option1 Value,SKU,HS Code,COO,";
    private static final String ALL_STATES_TITLES =
            INVENTORY_TITLES + "Location,Available (not editable),On hand (current),On hand (new)\n";

    @ParameterizedTest
    @ValueSource(strings = {OLD_TITLES, NEW_TITLES})
    void aHandleBecomesAGroupWithItsVariants(String titles) {
        JsonNode report =
                sendImport("products?location=main", titles + PRODUCT_ROWS).expectStatus(200);

        assertThat(getSummary(report)).isEqualTo("6 rows: 5 created, 0 changed, 0 unchanged");
        assertThat(getNotes(report.get("skipped")))
                .satisfiesExactly(
                        note -> assertThat(note).startsWith("3 ").endsWith("is -2, and is read as 0."),
                        note -> assertThat(note).startsWith("4 The row has only an additional image"));
        JsonNode group = admin.get("/admin/product-groups/{}", prefix + "tee").expectStatus(200);
        assertThat(group.get("name").asString()).isEqualTo("Tee");
        assertThat(group.get("variants")).hasSize(2);
        assertThat(Stream.of("tee/S", "TEE-M")
                        .map(this::getProductJson)
                        .map(product -> Stream.of("name", "description", "imageUrl", "price", "stock", "status")
                                        .map(field -> product.get(field).asString())
                                        .collect(joining("|"))
                                + product.get("options")))
                .containsExactly(
                        "Tee - S|<p>Soft</p>|/front.png|2000|5|ON_SALE{\"Size\":\"S\"}",
                        "Tee - M|<p>Soft</p>|/front.png|2100|0|BACKORDER{\"Size\":\"M\"}");
        assertThat(getProductJson("tee/S").get("barcode").asString()).isEqualTo(prefix + "01");
        assertThat(shop.describeProduct(getProduct("card"))).isEqualTo("ON_SALE null");
        assertThat(Stream.of("CAP", "HAT")
                        .map(sku -> getProductJson(sku).get("status").asString()))
                .containsExactly("DRAFT", "DISCONTINUED");
        assertThat(sendImport("products?location=main", titles + PRODUCT_ROWS)
                        .expectStatus(200)
                        .get("changes"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ALL_STATES_TITLES
                        + "~tee,Tee,Size,S,,,,Main,1,3,\n~tee,Tee,Size,S,,,,East,2,2,\n~cap,Cap,Title,Default Title,~CAP,,,East,not stocked,not stocked,\n",
                INVENTORY_TITLES
                        + "Main,East\n~tee,Tee,Size,S,,,,3,2\n~cap,Cap,Title,Default Title,~CAP,,,0,not stocked\n",
                "East,COO,HS Code,SKU,Option1 Value,Option1 Name,Title,Handle,Main\n2,,,,S,Size,Tee,~tee,3\n",
                INVENTORY_TITLES
                        + "Location,Available,On hand\n~tee,Tee,Size,S,,,,Main,1,3\n~tee,Tee,Size,S,,,,East,2,2\n"
            })
    void theInventoryFileDistributesStockOnce(String inventoryFile) {
        JsonNode productReport =
                sendImport("products", OLD_TITLES + PRODUCT_ROWS).expectStatus(200);
        assertThat(getNotes(productReport.get("skipped")).getFirst())
                .startsWith("2 Variant Inventory Qty is not imported");

        assertThat(sendImport("stock", inventoryFile)
                        .expectStatus(200)
                        .get("changed")
                        .asInt())
                .isEqualTo(2);
        JsonNode repeated = sendImport("stock", inventoryFile).expectStatus(200);

        assertThat(repeated.get("changes")).isEmpty();
        assertThat(repeated.get("skipped")).isEmpty();
        assertThat(getLevelsAt(getProduct("tee/S"), "main").available()).isEqualTo(3);
        assertThat(getLevelsAt(getProduct("tee/S"), EAST).available()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ALL_STATES_TITLES + "~tee,Tee,Size,S,,,,East,5,5,\n",
                INVENTORY_TITLES + "East\n~tee,Tee,Size,S,,,,5\n",
                INVENTORY_TITLES + "Location,On hand\n~tee,Tee,Size,S,,,,East,5\n"
            })
    void stockFromTheProductFileIsNotCountedAgainAtAnotherLocation(String inventoryFile) {
        sendImport("products?location=main", OLD_TITLES + PRODUCT_ROWS).expectStatus(200);
        JsonNode report = sendImport("stock", inventoryFile).expectStatus(200);
        assertThat(getNotes(report.get("skipped"))).singleElement().asString().contains("Transfer the units");
        shop.assertStock(getProduct("tee/S"), 5, 0, 0);
    }

    @Test
    void theCurrentQuantityOfAProductWithHistoryIsReportedAsIgnored() {
        TestProduct product = createProduct("A", 5);
        JsonNode report = sendImport("stock", ALL_STATES_TITLES + "a,A,,,~A,,,Main,9,9,\nb,B,,,~NONE,,,Main,1,1,\n")
                .expectStatus(200);
        assertThat(getSummary(report)).isEqualTo("2 rows: 0 created, 0 changed, 0 unchanged");
        assertThat(getNotes(report.get("skipped")))
                .satisfiesExactly(
                        note -> assertThat(note).contains("has stock history"),
                        note -> assertThat(note).contains("belongs to no product"));
        shop.assertStock(product, 5, 0, 0);
    }

    @Test
    void anUnknownLocationRejectsTheFile() {
        createProduct("A", 0);
        assertStartWith(
                getErrors(sendImport("stock", ALL_STATES_TITLES + "a,A,,,~A,,,Mars,9,9,\n")),
                "2 [Location] Location Mars");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Mars," + INVENTORY_TITLES + "East\n4,a,A,,,~A,,,5\n",
                INVENTORY_TITLES + "East,Mars\na,A,,,~A,,,5,4\n"
            })
    void aColumnThatNamesNoLocationRejectsTheFile(String file) {
        createProduct("A", 0);

        assertThat(getErrors(sendImport("stock", file)))
                .singleElement()
                .asString()
                .contains("Mars", "remove the column");
    }

    @Test
    void aLongHandleGivesTheSameSkuInBothFiles() {
        String handle = "~" + "x".repeat(200);
        sendImport(
                        "products",
                        "Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Price\n" + handle
                                + ",Tee,Size,S,,1\n")
                .expectStatus(200);
        assertThat(getSummary(sendImport("stock", INVENTORY_TITLES + "East\n" + handle + ",Tee,Size,S,,,,5\n")
                        .expectStatus(200)))
                .isEqualTo("1 rows: 0 created, 1 changed, 0 unchanged");
    }
}
