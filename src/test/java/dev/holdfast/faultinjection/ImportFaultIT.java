package dev.holdfast.faultinjection;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** An import commits in chunks, each with its progress, so any instance can resume it. */
class ImportFaultIT extends AbstractFaultInjectionIT {
    private static final int ROW_COUNT = 3_200;

    private final String prefix = ShopApiFixture.createUniqueName("I") + "-";

    @Test
    void anImportKilledHalfWayIsResumedByAResend() throws SQLException {
        sendImport(secondInstance, "products", createCsv("sku,name,price,stock", "Mug,1,5"))
                .expectStatus(200);
        TestProduct first = findImportedProduct(0);
        TestProduct last = findImportedProduct(ROW_COUNT - 1);
        String counts = createCsv("sku,on_hand", "9");
        try (Connection lockConnection = lockStockRows(List.of(last))) {
            var interruptedImport = CompletableFuture.supplyAsync(
                    () -> sendImport(firstInstance, "stock", counts), task -> new Thread(task).start());
            LatencyLimit.waitUntil(
                    "the first chunk",
                    () -> secondInstance.createShopFixture().getLevels(first).available() == 9);
            firstInstance.kill();
            assertThatThrownBy(interruptedImport::join).hasCauseInstanceOf(UncheckedIOException.class);
            lockConnection.rollback();
        }
        secondInstance.createShopFixture().assertStock(last, 5, 0, 0);
        secondInstance
                .createShopFixture()
                .shipOrder(secondInstance.createShopFixture().placePaidOrder(first.withQuantity(2)))
                .expectStatus(200);

        JsonNode report = sendImport(secondInstance, "stock", counts).expectStatus(200);

        assertThat(report.get("rows").asInt()).isEqualTo(ROW_COUNT);
        assertThat(report.get("changed").asInt()).isEqualTo(ROW_COUNT);
        secondInstance.createShopFixture().assertStock(last, 9, 0, 0);
        // Counting it a second time would have brought back the shipped units.
        secondInstance.createShopFixture().assertStock(first, 7, 0, 0);
        sendOrder(secondInstance, TestOrderRequest.of(createProduct(1))).expectStatus(201);
    }

    @Test
    void aChunkNeitherCommitsNorKeepsItsLocksWhileThePreviousOneIsBlocked() throws SQLException {
        sendImport(secondInstance, "products", createCsv("sku,name,price,stock", "Mug,1,5"))
                .expectStatus(200);
        TestProduct inFirstChunk = findImportedProduct(0);
        TestProduct inSecondChunk = findImportedProduct(1_500);
        ShopApiFixture shop = secondInstance.createShopFixture();
        long initialLockWaitCount = countLockWaits();
        CompletableFuture<ApiResponse> response;

        try (Connection lockConnection = lockStockRows(List.of(inFirstChunk))) {
            response = CompletableFuture.supplyAsync(
                    () -> sendImport(firstInstance, "stock", createCsv("sku,on_hand", "9")),
                    task -> new Thread(task).start());
            // A second wait is the first chunk's retry, a second after the two started together.
            LatencyLimit.waitUntil("a retry of the first chunk", () -> countLockWaits() >= initialLockWaitCount + 2);
            shop.placeOrder(inSecondChunk.withQuantity(1));
            shop.assertStock(inSecondChunk, 4, 1, 0);
            lockConnection.rollback();
        }

        assertThat(response.join().expectStatus(200).get("changed").asInt()).isEqualTo(ROW_COUNT);
        shop.assertStock(inSecondChunk, 8, 1, 0);
        assertThat(shop.listLedger(inSecondChunk)).containsExactly("RECEIPT 5", "ADJUSTMENT 4");
        sendOrder(secondInstance, TestOrderRequest.of(createProduct(1))).expectStatus(201);
    }

    @Test
    void duplicatesOnTwoInstancesImportEachRowOnce() {
        Map<String, String> files = new TreeMap<>(Map.of(
                "products", createCsv("sku,name,price,stock", "Mug,1,5"), "stock", createCsv("sku,on_hand", "9")));
        try (BackgroundOrderClients orderClients = startClients(firstInstance, secondInstance)) {
            files.forEach((kind, file) -> {
                List<JsonNode> reports = ConcurrentRunner.runConcurrently(
                        2,
                        n -> sendImport(n == 0 ? firstInstance : secondInstance, kind, file)
                                .expectStatus(200));
                assertThat(reports.get(0)).isEqualTo(reports.get(1));
                assertThat(reports.get(0)
                                .get(kind.equals("stock") ? "changed" : "created")
                                .asInt())
                        .isEqualTo(ROW_COUNT);
            });
            orderClients.awaitSales();
            assertThat(orderClients.getRetryReasons()).isEmpty();
        }
        assertThat(secondInstance.createShopFixture().listLedger(findImportedProduct(ROW_COUNT - 1)))
                .containsExactly("RECEIPT 5", "ADJUSTMENT 4");
    }

    private static long countLockWaits() {
        return database.createJdbcClient()
                .sql("show global status like 'Innodb_row_lock_waits'")
                .query((row, _) -> row.getLong(2))
                .single();
    }

    private ApiResponse sendImport(ApplicationProcess instance, String kind, String file) {
        return instance.createAdminClient()
                .withIdempotencyKey(prefix + kind)
                .withHeader("Content-Type", "text/csv")
                .post("/admin/imports/" + kind, file);
    }

    private String createCsv(String header, String cells) {
        return IntStream.range(0, ROW_COUNT)
                .mapToObj(i -> prefix + i + "," + cells)
                .collect(joining("\n", header + "\n", ""));
    }

    private TestProduct findImportedProduct(int number) {
        String sku = prefix + number;
        return new TestProduct(
                secondInstance
                        .createAdminClient()
                        .listAll("/admin/products?sku={}", sku)
                        .get(0)
                        .get("id")
                        .asLong(),
                sku);
    }
}
