package dev.holdfast.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.TestProduct;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

/** Files of several chunks, whose transactions overlap. */
class LargeImportTest extends AbstractCsvTest {
    private static final int ROW_COUNT = 3_100;

    @Autowired
    private JdbcTemplate jdbc;

    @Autowired
    private TransactionTemplate transactions;

    @Autowired
    private CsvImportService imports;

    @Test
    void productsAreCreatedInFileOrderWithTheirOwnStock() {
        sendImport("products?location=main", "sku,name,price,stock\n" + generateLines(ROW_COUNT, "~%1$d,Mug,1,%1$d"))
                .expectStatus(200);

        assertThat(listAvailableQuantities())
                .isEqualTo(IntStream.range(0, ROW_COUNT).boxed().toList());
    }

    @Test
    void aCategoryAndAGroupThatSpanTwoChunksAreCreatedOnce() {
        String rows = generateRows(
                row -> "~%1$d,Tee,1,~Aisle %2$d,~G%3$d,size=%1$d".formatted(row, row < 900 ? 1 : 2, row / 300));

        JsonNode report = sendImport("products", "sku,name,price,category,group_code,options\n" + rows)
                .expectStatus(200);

        assertThat(report.get("created").asInt()).isEqualTo(ROW_COUNT);
        assertThat(jdbc.queryForList(
                        "select name from categories where name like ? order by id", String.class, prefix + "%"))
                .containsExactly(prefix + "Aisle 1", prefix + "Aisle 2");
        assertThat(jdbc.queryForList(
                        "select count(*) from products where group_code like ? group by group_code order by min(id)",
                        Integer.class,
                        prefix + "%"))
                .containsExactly(300, 300, 300, 300, 300, 300, 300, 300, 300, 300, 100);
    }

    @Test
    void aRepeatedRowInALaterChunkIsImportedOnce() {
        JsonNode report = sendImport(
                        "products", "sku,name,price\n" + generateLines(ROW_COUNT, "~%d,Mug,1") + "~0,Mug,1\n")
                .expectStatus(200);

        assertThat(getSummary(report)).isEqualTo("3101 rows: 3100 created, 0 changed, 1 unchanged");
    }

    @Test
    void aCountInAnotherOrderThanTheCatalogueSetsEachLevelAndRepairsDrift() {
        createProducts();
        TestProduct drifted = getProduct("1234");
        jdbc.update("update inventory set available = 77 where product_id = ?", drifted.id());

        sendImport(
                        "stock?location=main",
                        "sku,on_hand\n" + generateRows(row -> "~%1$d,%1$d".formatted(row * 7 % ROW_COUNT)))
                .expectStatus(200);

        assertThat(listAvailableQuantities())
                .isEqualTo(IntStream.range(0, ROW_COUNT).boxed().toList());
        assertThat(shop.listLedger(drifted)).containsExactly("RECEIPT 5", "ADJUSTMENT 1229");
    }

    @Test
    void aProductWithRowsInTwoChunksGetsBothCounts() {
        createProducts();

        JsonNode report = sendImport(
                        "stock",
                        "sku,location,on_hand\n" + generateLines(1_000, "~%d,main,7")
                                + generateLines(1_000, "~%d,East,2"))
                .expectStatus(200);

        assertThat(getSummary(report)).isEqualTo("2000 rows: 0 created, 2000 changed, 0 unchanged");
        shop.assertStock(getProduct("0"), 9, 0, 0);
        shop.assertStock(getProduct("999"), 9, 0, 0);
    }

    @Test
    void aSkuThatIsRenamedAfterValidationIsSkipped() {
        createProducts();
        TestProduct first = getProduct("0");
        TestProduct renamed = getProduct("3099");

        var response = transactions.execute(_ -> {
            jdbc.update("update inventory set pooled = pooled where product_id = ? and location = 'main'", first.id());
            var running = CompletableFuture.supplyAsync(() -> sendImport(
                    admin.withIdempotencyKey(prefix),
                    "stock?location=main",
                    "sku,on_hand\n" + generateLines(ROW_COUNT, "~%d,9")));
            await().pollInterval(Duration.ofMillis(10))
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> imports.findStatus(prefix).isPresent());
            admin.patch("/admin/products/" + renamed.id(), Map.of("sku", prefix + "renamed"))
                    .expectStatus(200);
            return running;
        });

        assertThat(getNotes(response.join().expectStatus(200).get("skipped")))
                .containsExactly(
                        "3101 " + renamed.sku() + " was renamed during the import, so the row is not imported.");
        shop.assertStock(renamed, 5, 0, 0);
    }

    private void createProducts() {
        sendImport("products?location=main", "sku,name,price,stock\n" + generateLines(ROW_COUNT, "~%d,Mug,1,5"))
                .expectStatus(200);
    }

    private List<Integer> listAvailableQuantities() {
        return jdbc.queryForList(
                "select i.available from products p join inventory i on i.product_id = p.id where p.sku like ? order by p.id",
                Integer.class,
                prefix + "%");
    }

    private static String generateRows(IntFunction<String> formatRow) {
        return IntStream.range(0, ROW_COUNT).mapToObj(formatRow).collect(joining("\n"));
    }
}
