package dev.holdfast.csv;

import static dev.holdfast.support.ApiClient.toJson;
import static dev.holdfast.support.ShopApiFixture.getStatus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class VariantAndBundleImportTest extends AbstractCsvTest {
    @Test
    void everyFieldIsImportedAndAnExportImportsBackUnchanged() {
        createProduct("a;b", 4);

        sendImport("products", """
                sku,name,price,barcode,group_code,options,draft,track_inventory,requires_shipping,components,backorder_limit
                ~S,Tee,9,~007,~TEE, size = S ;color=Black;,,,,,5
                ~M,Tee,9,,~tee,size=M; color=Black,yes,,,,
                ~TICKET,Ticket,9,,,,,no,no,,
                ~SET,Set,9,,,,,,,~A\\;B=2,
                """).expectStatus(200);

        assertThat(admin.get("/admin/product-groups/{}", prefix + "TEE")
                        .expectStatus(200)
                        .required("variants"))
                .map(variant -> variant.required("options") + " " + getStatus(variant))
                .containsExactly(
                        toJson("{'size':'S','color':'Black'} BACKORDER"), toJson("{'size':'M','color':'Black'} DRAFT"));
        assertThat(shop.describeProduct(getProduct("TICKET"))).isEqualTo("ON_SALE null");
        assertThat(shop.describeProduct(getProduct("SET"))).isEqualTo("ON_SALE 2");
        for (String kind : List.of("products", "stock")) {
            JsonNode report = admin.withHeader("Content-Type", "text/csv")
                    .post("/admin/imports/" + kind, export(kind))
                    .expectStatus(200);
            assertThat(report.required("unchanged")).as("%s", report).isEqualTo(report.required("rows"));
        }
    }

    @Test
    void conflictsAreReportedByRowAndNothingIsImported() {
        shop.createProduct(Map.of("barcode", prefix + "1"));

        List<String> errors = getErrors(sendImport("products", """
                sku,name,price,barcode,group_code,options,components
                ~A,Tee,9,~1,,,
                ~B,Tee,9,~2,~G,size=S,
                ~C,Tee,9,~2,,,
                ~D,Tee,9,,~g,SIZE=s,
                ~E,Tee,9,5.90123E+12,,,
                ~F,Tee,9,,,large,
                ~G,Set,9,,,,~NONE=1
                """));

        assertStartWith(
                errors,
                "2 [barcode] barcode belongs to",
                "4 [barcode] barcode must differ from row 3",
                "5 [options] options must differ from row 3",
                "6 [barcode] barcode is 5.90123E+12",
                "7 [options] options must be pairs",
                "8 [components] components name");
        admin.get("/admin/product-groups/{}", prefix + "G").expectProblem(404, "NOT_FOUND");
    }

    @Test
    void aGroupsStoredVariantsCountTowardsItsLimit() {
        String header = "sku,name,price,group_code,options\n";
        sendImport("products", header + generateLines(499, "~%1$d,Tee,9,~TEE,size=%1$d"))
                .expectStatus(200);

        List<String> errors = getErrors(
                sendImport("products", header + "~A,Tee,9,~tee,size=A\n~B,Cap,9,~CAP,size=B\n~C,Tee,9,~Tee,size=C\n"));

        assertThat(errors).singleElement().asString().startsWith("4 ").contains("maximum of 500 variants");
    }

    @Test
    void concurrentImportsCreateEachSharedGroupOnce() {
        var responses = ConcurrentRunner.runConcurrently(
                2,
                n -> sendImport(
                        "products",
                        "sku,name,price,group_code,options\n"
                                + generateLines(40, "~" + n + "-%1$d,Tee,9,~G%1$d,size=" + n)));

        assertThat(responses)
                .map(response -> getSummary(response.expectStatus(200)))
                .containsOnly("40 rows: 40 created, 0 changed, 0 unchanged");
        assertThat(admin.listAll("/admin/product-groups?q={}", prefix))
                .hasSize(40)
                .allSatisfy(group -> assertThat(group.required("variants")).hasSize(2));
    }

    @Test
    void aBarcodeKeepsTheLeadingZerosThatASpreadsheetDropped() {
        String digits = "9" + System.nanoTime();
        shop.createProduct(Map.of("sku", prefix + "A", "barcode", "00" + digits));

        sendImport("products", "sku,price,barcode\n~A,1," + digits + "\n").expectStatus(200);

        assertThat(getProductJson("A").required("barcode").asString()).isEqualTo("00" + digits);
    }

    @Test
    void theStockFileSetsSafetyStockAndSkipsProductsWithoutStockOfTheirOwn() throws IOException {
        TestProduct item = createProduct("A", 5);
        shop.createProduct(Map.of("sku", prefix + "B", "trackInventory", false));
        admin.post(
                        "/admin/incoming-stock",
                        Map.of(
                                "sku",
                                item.sku(),
                                "quantity",
                                7,
                                "location",
                                "main",
                                "expectedAt",
                                "2040-01-01T00:00:00Z"))
                .expectStatus(201);

        JsonNode report = sendImport("stock?location=main", "sku,on_hand,safety_stock\n~A,,2\n~B,3,\n")
                .expectStatus(200);

        assertThat(getNotes(report.required("skipped")))
                .singleElement()
                .asString()
                .startsWith("3 ")
                .contains("not tracked");
        assertThat(exportRows("stock", "sku", item.sku()))
                .map(row -> row.get("on_hand") + " " + row.get("safety_stock") + " " + row.get("incoming"))
                .containsExactly("5 2 7");
        assertThat(exportRows("incoming-stock", "sku", item.sku()))
                .map(row -> row.get("status"))
                .containsExactly("OPEN");
    }
}
