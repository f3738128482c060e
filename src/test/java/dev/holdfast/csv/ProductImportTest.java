package dev.holdfast.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.event.FeedReader;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ProductImportTest extends AbstractCsvTest {
    @Test
    void anImportedProductIsLikeOneMadeThroughTheApi() {
        var feed = FeedReader.openAtEnd(admin);
        TestProduct byApi = shop.createProduct(Map.of(
                "sku",
                prefix + "A",
                "stock",
                4,
                "description",
                "Blue",
                "lowStockAt",
                2,
                "saleStartsAt",
                "2020-01-31T08:00:00Z",
                "limitPerCustomer",
                3,
                "limitGroup",
                prefix));
        sendImport("products", """
                sku,name,price,stock,description,low_stock_at,sale_starts_at,limit_per_customer,limit_group
                ~B,Mug,12.00,4,Blue,2,2020-01-31 09:00:00+0100,3,~
                """).expectStatus(200);
        TestProduct imported = getProduct("B");
        assertThat(((ObjectNode) getProductJson("B")).remove(List.of("id", "sku")))
                .isEqualTo(((ObjectNode) getProductJson("A")).remove(List.of("id", "sku")));
        assertThat(shop.listLedger(imported)).isEqualTo(shop.listLedger(byApi));
        assertThat(admin.listAll("/admin/products?q={}", prefix + " mug")).hasSize(2);
        assertThat(FeedReader.getTypes(feed.readEventsAbout(imported)))
                .containsExactly("product.changed", "stock.changed");
        shop.sendOrder(byApi.withQuantity(2), imported.withQuantity(2)).expectProblem(409, "PURCHASE_LIMIT");
    }

    @Test
    void anAbsentColumnStaysABlankClearsAndStockIsOnlyForNewProducts() {
        TestProduct a =
                shop.createProduct(Map.of("sku", prefix + "A", "stock", 4, "description", "Blue", "lowStockAt", 2));
        String tag = admin.get(a.getAdminPath()).getHeader("ETag");
        JsonNode report = sendImport("products", "sku,name,price,low_stock_at,stock,colour\n~a,,3.5,,99,red\n")
                .expectStatus(200);
        assertThat(report.at("/changes/0/after").toString()).isEqualTo("{\"price\":350,\"low_stock_at\":null}");
        assertThat(report.get("ignoredColumns").toString()).isEqualTo("[\"colour\"]");
        JsonNode edited = getProductJson("A");
        assertThat(Stream.of("sku", "name", "price", "description", "stock")
                        .map(field -> edited.get(field).asString()))
                .containsExactly(a.sku(), "Mug", "350", "Blue", "4");
        assertThat(edited.hasNonNull("lowStockAt")).isFalse();
        admin.withHeader("If-Match", tag)
                .patch(a.getAdminPath(), Map.of("name", "Cup"))
                .expectProblem(412, "STALE_EDIT");
    }

    @Test
    void aRowThatChangesNothingKeepsTheVersionAndIsNoEvent() {
        TestProduct a = createProduct("A", 1);
        String tag = admin.get(a.getAdminPath()).getHeader("ETag");
        var feed = FeedReader.openAtEnd(admin);
        assertThat(getSummary(sendImport("products", "sku,name,price\n~A,Mug,12\n~a,Mug,12.0\n")
                        .expectStatus(200)))
                .isEqualTo("2 rows: 0 created, 0 changed, 2 unchanged");
        assertThat(admin.get(a.getAdminPath()).getHeader("ETag")).isEqualTo(tag);
        assertThat(feed.readEventsAbout(a)).isEmpty();
    }

    @Test
    void anInvalidRowAtTheEndOfALongFileAbortsTheImport() {
        String validCsv = "sku,name,price,image_url,category\n" + generateLines(1_100, "~%d,Mug,1,,~Mugs");
        assertStartWith(
                getErrors(
                        sendImport(
                                "products",
                                validCsv
                                        + "~A,,1\n~B,Mug,\n~C,Mug,-1\n~D,Mug,0.125\n~E,Mug,1,javascript:x\n~F,Mug,1,,a > > b\n~0,Cup,1\n")),
                "1102 [name] name is required",
                "1103 [price] price is required",
                "1104 [price] price must be between",
                "1105 [price] price must be an amount",
                "1106 [image_url]",
                "1107 [category]",
                "1108 [sku] This row and row 2");
        assertThat(getSummary(sendImport("products?dryRun=true", validCsv).expectStatus(200)))
                .startsWith("1100 rows: 1100 created");
        assertThat(findProducts("0")).isEmpty();
        assertThat(admin.listAll("/categories").toString()).doesNotContain(prefix);
    }

    @Test
    void listsAreBoundedAndCountsAreExact() {
        assertThat(getErrors(sendImport("products", "sku,name,price\n" + generateLines(1_700, "~%d,Mug,free"))))
                .hasSize(1_000);
        String file = "sku,name,price,remark\n" + generateLines(1_700, "~%d,Mug,1," + "x".repeat(700));
        assertThat(file.length()).isGreaterThan(RequestLimits.MAX_JSON_BYTES);
        JsonNode report = sendImport("products?dryRun=true", file).expectStatus(200);
        assertThat(report.get("changes")).hasSize(1_000);
        assertThat(report.get("created").asInt()).isEqualTo(1_700);
    }

    @Test
    void concurrentDuplicatesGetTheSameResult() {
        String file = "sku,name,price,stock\n" + generateLines(1_200, "~%d,Mug,1,3");
        List<JsonNode> reports = ConcurrentRunner.runConcurrently(
                4,
                n -> sendImport(admin.withIdempotencyKey(prefix), "products", file)
                        .expectStatus(200));
        assertThat(reports).containsOnly(reports.get(0));
        assertThat(getSummary(reports.get(0))).isEqualTo("1200 rows: 1200 created, 0 changed, 0 unchanged");
        assertThat(shop.listLedger(getProduct("1199"))).containsExactly("RECEIPT 3");
    }

    @Test
    void wooCommercesProductFileIsRead() throws IOException {
        JsonNode report = sendImport("products", """
                ID,Type,SKU,Name,Published,Description,Stock,Sale price,Regular price,Categories,Images,Parent
                2,variation,~S,Apron - S,1,,3,,20,,,id:1
                1,variable,~APRON,Apron,1,Linen\\nWashable,,,,"~Home > Pots\\, pans, Sale","/a.png, /b.png",
                3,"variation, virtual",~L,,1,Long,parent,,22,,/l.png,~APRON
                4,simple,~JUG,Jug,1,,'-2,7.50,9.90,,,
                5,simple,~DRAFT,Bowl,'-1,,5,,4,,,
                6,variable,~HIDDEN,Towel,0,,,,,,,
                7,variation,~RED,Towel - Red,1,,5,,6,,,~HIDDEN
                """).expectStatus(200);
        assertThat(getSummary(report)).isEqualTo("7 rows: 5 created, 0 changed, 0 unchanged");
        assertStartWith(
                getNotes(report.get("skipped")),
                "3 A product of the type variable",
                "4 Stock",
                "5 The sale price 7.50",
                "5 Stock",
                "7 A product of the type variable");
        assertThat(exportRows("products", "category", prefix + "Home > Pots, pans"))
                .map(row -> String.join(
                        "|", row.get("name"), row.get("price"), row.get("description"), row.get("image_url")))
                .containsExactly("Apron - S|20.00|Linen\nWashable|/a.png", "Apron|22.00|Long|/l.png");
        assertThat(getProductJson("JUG").get("price").asLong()).isEqualTo(990);
        assertThat(findProducts("APRON")).isEmpty();
        shop.placeOrder(getProduct("S").withQuantity(3));
        assertThat(Stream.of("DRAFT", "RED")
                        .map(sku -> getProductJson(sku).get("status").asString()))
                .containsOnly("DRAFT");
    }

    @Test
    void aVariationNeedsItsParentWhichMayBeUnpublished() {
        assertStartWith(
                getNotes(sendImport("products", "Type,SKU,Name,Regular price,Parent\nvariation,~S,Apron,1,id:9\n")
                        .expectStatus(200)
                        .get("skipped")),
                "2 Parent id:9");
        assertThat(findProducts("S")).isEmpty();
    }

    @Test
    void everyErrorOfARowIsListed() {
        assertThat(getErrors(sendImport("products", "sku,name,price,stock,image_url\n~A,,-1,many,javascript:x\n")))
                .map(error -> error.replaceFirst("].*", "]"))
                .containsExactlyInAnyOrder("2 [name]", "2 [price]", "2 [stock]", "2 [image_url]");
    }

    @Test
    void theErrorCountIncludesUnlistedErrors() {
        JsonNode problem = sendImport("products", "sku,name,price\n" + generateLines(3_000, "~%d,Mug,free"))
                .expectProblem(422, "INVALID_FILE");
        assertThat(problem.get("errors")).hasSize(1_000);
        assertThat(problem.get("errorCount").asInt()).isEqualTo(3_000);
    }

    @Test
    void stockOfAnExistingProductIsReportedUnlessItMatches() {
        TestProduct product = createProduct("A", 4);
        createProduct("B", 4);
        JsonNode report =
                sendImport("products", "sku,name,stock\n~A,Mug,99\n~B,Mug,4\n").expectStatus(200);
        assertThat(getSummary(report)).isEqualTo("2 rows: 0 created, 0 changed, 1 unchanged");
        assertStartWith(getNotes(report.get("skipped")), "2 stock is 99, and is not imported");
        shop.assertStock(product, 4, 0, 0);
    }

    @Test
    void aSkuThatASpreadsheetConvertedIsRejected() {
        String digits = "9" + System.nanoTime();
        shop.createProduct(Map.of("sku", "00" + digits));
        for (String path : List.of("products", "stock?location=main")) {
            assertStartWith(
                    getErrors(
                            sendImport(path, "sku,name,price,on_hand\n5.90123E+12,Mug,1,1\n" + digits + ",Mug,1,1\n")),
                    "2 [sku] sku is 5.90123E+12, which a spreadsheet has rounded",
                    "3 [sku] sku is " + digits + ", but 00" + digits + " exists: a spreadsheet");
        }
    }

    @Test
    void aStaleExportChangesOnlyTheEditedRow() {
        TestProduct repriced = createProduct("A", 1);
        createProduct("B", 1);
        String file = exportOwnProducts().replace(prefix + "B,Mug", prefix + "B,Cup");
        admin.patch(repriced.getAdminPath(), Map.of("price", 1500)).expectStatus(200);
        JsonNode report = sendImport("products", file).expectStatus(200);
        assertThat(getSummary(report)).isEqualTo("2 rows: 0 created, 1 changed, 0 unchanged");
        assertStartWith(getNotes(report.get("skipped")), "2 " + repriced.sku() + " was edited after");
        assertThat(getProductJson("A").get("price").asLong()).isEqualTo(1500);
        assertThat(getProductJson("B").get("name").asString()).isEqualTo("Cup");
    }

    @Test
    void aCategoryNameWithThePathSeparatorResolvesToTheSameCategory() {
        long categoryId = shop.createCategory(prefix + "Dogs > 20 kg", null);
        shop.createProduct(Map.of("sku", prefix + "A", "categoryId", categoryId));
        sendImport("products", exportOwnProducts().replace(prefix + "A,", prefix + "B,"))
                .expectStatus(200);
        assertThat(getProductJson("B").get("categoryId").asLong()).isEqualTo(categoryId);
    }

    @Test
    void aChunkOfProductsWithLongDescriptionsIsUpdated() {
        String description = "x".repeat(RequestLimits.MAX_DESCRIPTION_CHARS);
        sendImport("products", "sku,name,price,description\n" + generateLines(40, "~%d,Mug,1," + description))
                .expectStatus(200);
        assertThat(getSummary(sendImport("products", "sku,price\n" + generateLines(40, "~%d,2"))
                        .expectStatus(200)))
                .isEqualTo("40 rows: 0 created, 40 changed, 0 unchanged");
        assertThat(getProductJson("39").get("price").asLong()).isEqualTo(200);
        assertThat(getProductJson("39").get("description").asString()).isEqualTo(description);
    }

    private String exportOwnProducts() {
        return export("products")
                .lines()
                .filter(line -> line.contains("sku,name") || line.contains(prefix))
                .collect(joining("\n"));
    }
}
