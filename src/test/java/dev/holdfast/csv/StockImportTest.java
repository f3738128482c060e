package dev.holdfast.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiClient;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.StockLevelSnapshot;
import dev.holdfast.support.TestProduct;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StockImportTest extends AbstractCsvTest {
    @Test
    void zeroSetsTheLevelAndABlankLeavesItUnchanged() {
        TestProduct a = createProduct("A", 5);
        TestProduct b = createProduct("B", 5);
        JsonNode report =
                sendImport("stock?location=main", "sku,on_hand\n~A,0\n~B,\n").expectStatus(200);
        assertThat(getSummary(report)).isEqualTo("2 rows: 0 created, 1 changed, 1 unchanged");
        shop.assertStock(a, 0, 0, 0);
        assertThat(shop.listLedger(a)).containsExactly("RECEIPT 5", "ADJUSTMENT -5");
        assertThat(shop.listLedger(b)).containsExactly("RECEIPT 5");
    }

    @Test
    void aRowIsACountSoItIncludesAllocatedUnits() {
        TestProduct a = createProduct("A", 5);
        shop.placeOrder(a.withQuantity(2));
        sendImport("stock", "sku,location,on_hand\n~a,MAIN,9\n~a,east,4\n").expectStatus(200);
        assertThat(getLevelsAt(a, "main")).isEqualTo(new StockLevelSnapshot(7, 2, 0));
        assertThat(getLevelsAt(a, EAST)).isEqualTo(new StockLevelSnapshot(4, 0, 0));
    }

    @Test
    void aDryRunShowsWhatWouldChangeAndLeavesItsKeyFree() {
        TestProduct a = createProduct("A", 5);
        ApiClient keyed = admin.withIdempotencyKey(prefix);
        JsonNode preview = sendImport(keyed, "stock?dryRun=true&location=main", "sku,on_hand\n~A,8\n")
                .expectStatus(200);
        assertThat(preview.at("/changes/0/before/on_hand").asLong()).isEqualTo(5);
        assertThat(preview.at("/changes/0/after/on_hand").asLong()).isEqualTo(8);
        shop.assertStock(a, 5, 0, 0);
        assertThat(sendImport(keyed, "stock", "sku,location,on_hand\n~A,main,8\n")
                        .expectStatus(200))
                .isEqualTo(preview);
    }

    @Test
    void aMisspeltDryRunIsRejected() {
        TestProduct a = createProduct("A", 5);
        sendImport("stock?location=main&dry_run=true", "sku,on_hand\n~A,8\n").expectInvalid("dry_run");
        sendImport("stock?location=main&dryRun", "sku,on_hand\n~A,8\n").expectInvalid("dryRun");
        shop.assertStock(a, 5, 0, 0);
    }

    @Test
    void badRowsAreListedByTheirSpreadsheetNumbersAndNothingChanges() {
        TestProduct a = createProduct("A", 5);
        assertStartWith(
                getErrors(sendImport("stock", """
                        Stocktake

                        sku,location,on_hand,remark
                        ~A,main,1,"two
                        lines"
                        ~nothing,main,1
                        ~A,Mars,1
                        ~A,East,-1
                        ~A,East,1.5
                        ~A,East,"1,234"
                        ~a,main,2
                        ~A,,1
                        ~A,East,1,2,3
                        """)),
                "5 [sku]",
                "6 [location] location Mars",
                "7 [on_hand] on_hand must be between 0",
                "8 [on_hand] on_hand must be a whole",
                "9 [on_hand] on_hand is ambiguous",
                "10 [sku] This row and row 4",
                "11 [location] location is required",
                "12 The row has more cells");
        shop.assertStock(a, 5, 0, 0);
    }

    @Test
    void aFileMustSpecifyTheLocationWhenSeveralExist() {
        assertStartWith(getErrors(sendImport("stock", "sku,on_hand\n~A,1\n")), "1 [location]");
        sendImport("stock?location=Mars", "sku,on_hand\n~A,1\n").expectProblem(422, "UNKNOWN_LOCATION");
    }

    @Test
    void aStaleFileCannotRestoreShippedUnits() {
        TestProduct a = createProduct("A", 5);
        TestProduct b = createProduct("B", 5);
        shop.shipOrder(shop.placePaidOrder(a.withQuantity(2), b.withQuantity(2)))
                .expectStatus(200);
        JsonNode report = sendImport("stock?location=main", "sku,on_hand,expected_on_hand\n~A,5,5\n~B,6,5\n")
                .expectStatus(200);
        assertThat(getSummary(report)).isEqualTo("2 rows: 0 created, 0 changed, 0 unchanged");
        assertStartWith(getNotes(report.get("skipped")), "2 The quantity 5", "3 The stock is now 3");
        shop.assertStock(a, 3, 0, 0);
        shop.assertStock(b, 3, 0, 0);
    }

    @Test
    void aRetryGetsTheFirstResponseAndKeyReuseIsRejected() {
        TestProduct a = createProduct("A", 5);
        ApiClient keyed = admin.withIdempotencyKey(prefix);
        JsonNode first =
                sendImport(keyed, "stock?location=main", "sku,on_hand\n~A,8\n").expectStatus(200);
        countStock(a, "main", 2).expectStatus(201);
        assertThat(sendImport(keyed, "stock?location=main", "sku,on_hand\n~A,8\n")
                        .expectStatus(200))
                .isEqualTo(first);
        sendImport(keyed, "stock?location=main", "sku,on_hand\n~A,9\n").expectProblem(422, "IDEMPOTENCY_KEY_REUSED");
        sendImport(keyed, "stock?location=East", "sku,on_hand\n~A,8\n").expectProblem(422, "IDEMPOTENCY_KEY_REUSED");
        keyed.post("/admin/stock/receipts", a.withQuantity(1)).expectProblem(422, "IDEMPOTENCY_KEY_REUSED");
        shop.assertStock(a, 2, 0, 0);
    }

    @Test
    void shopifysInventoryFilesAreRead() {
        TestProduct a = createProduct("A", 5);
        TestProduct b = createProduct("B", 5);
        sendImport(
                        "stock",
                        "Handle,SKU,Location,Available,On hand\nmug,~A,Main,1,6\nmug,~A,East,not stocked,Not stocked\n")
                .expectStatus(200);
        JsonNode report = sendImport("stock", """
                Handle,SKU,Location,Available (not editable),On hand (current),On hand (new)
                mug,~A,Main,6,6,7
                mug,~A,East,-2,-2,
                cup,~B,Main,4,4,9
                cup,~B,East,not stocked,not stocked,2
                """).expectStatus(200);
        assertStartWith(getNotes(report.get("skipped")), "3 On hand (current) is -2", "4 The stock is now 5");
        shop.assertStock(a, 7, 0, 0);
        shop.assertStock(b, 5 + 2, 0, 0);
    }

    @Test
    void magentosSourcesFileIsRead() {
        TestProduct a = createProduct("A", 5);
        TestProduct b = createProduct("B", 5);
        JsonNode report = sendImport("stock", """
                source_code,sku,status,quantity
                default,~A,1,12.0000
                east,~A,1,3.0000
                default,~B,0,0.0000
                east,~B,0,4.0000
                """).expectStatus(200);
        assertThat(getLevelsAt(a, "main").available()).isEqualTo(12);
        assertThat(getLevelsAt(a, EAST).available()).isEqualTo(3);
        assertStartWith(getNotes(report.get("skipped")), "5 Status 0");
        shop.assertStock(b, 0, 0, 0);
    }

    /** Magento writes a space before a cell that starts with a sign, and lets its user leave out the status. */
    @Test
    void magentosEscapedCellsAndMissingStatusAreRead() {
        TestProduct a = createProduct("A", 5);

        JsonNode report = sendImport("stock", "source_code,sku,quantity\ndefault,~A,\" -2.0000\"\neast,~A,3.0000\n")
                .expectStatus(200);

        assertStartWith(getNotes(report.get("skipped")), "2 quantity is -2, and is read as 0");
        shop.assertStock(a, 3, 0, 0);
    }

    @Test
    void ordersConcurrentWithAnImportAreNotOverwritten() {
        sendImport("products", "sku,name,price,stock\n" + generateLines(3_200, "~%d,Mug,12,500"))
                .expectStatus(200);
        List<TestProduct> selling = List.of(getProduct("0"), getProduct("1400"), getProduct("3199"));
        var importing = CompletableFuture.supplyAsync(
                () -> sendImport("stock?location=main", "sku,on_hand\n" + generateLines(3_200, "~%d,900")));
        List<Integer> sold = ConcurrentRunner.runConcurrently(selling.size(), buyer -> {
            int orders = 0;
            do {
                shop.placePaidOrder(selling.get(buyer).withQuantity(1));
            } while (++orders < 400 && !importing.isDone());
            return orders;
        });
        assertThat(getSummary(importing.join().expectStatus(200)))
                .isEqualTo("3200 rows: 0 created, 3200 changed, 0 unchanged");
        for (int i = 0; i < selling.size(); i++) {
            shop.assertStock(selling.get(i), 900 - sold.get(i), 0, sold.get(i));
        }
    }

    @Test
    void unknownSkusAreSkippedOnRequest() {
        TestProduct product = createProduct("A", 5);
        JsonNode report = sendImport("stock?location=main&skipUnknownSkus=true", "sku,on_hand\n~NONE,1\n~A,8\n")
                .expectStatus(200);
        assertThat(getNotes(report.get("skipped"))).containsExactly("2 sku " + prefix + "NONE belongs to no product.");
        shop.assertStock(product, 8, 0, 0);
    }

    @Test
    void aCountBelowThePromisedQuantityListsItsShortfall() {
        TestProduct product = createProduct("A", 5);
        shop.placeOrder(product.withQuantity(4));
        for (String query : List.of("&dryRun=true", "")) {
            JsonNode report = sendImport("stock?location=main" + query, "sku,on_hand\n~A,1\n")
                    .expectStatus(200);
            assertThat(report.get("shortfallCount").asInt()).isOne();
            assertThat(report.get("shortfalls").toString())
                    .isEqualTo("[{\"row\":2,\"sku\":\"%s\",\"location\":\"main\",\"quantity\":3}]"
                            .formatted(product.sku()));
        }
    }
}
