package dev.holdfast.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.TestProduct;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Valuations at a past moment, and counts as of one. */
class StockHistoryTest extends AbstractCsvTest {
    private TestProduct item;

    @BeforeEach
    void createProductWithoutStock() {
        item = createProduct("A", 0);
    }

    @Test
    void theValuationHasWhatWasOnHandAtItsMovingAverageCost() throws IOException {
        Instant empty = markTime();
        receiveAtCost(2, 100);
        JsonNode order = shop.placePaidOrder(item.withQuantity(1));
        Instant sold = markTime();
        receiveAtCost(1, 200);
        Instant received = markTime();
        shop.shipOrder(order).expectStatus(200);
        shop.receiveStock(item, 3, EAST);

        assertThat(exportValuation("?at=" + empty)).isEmpty();
        assertThat(exportValuation("?at=" + sold))
                .as("a sold unit is on hand until it ships")
                .containsExactly("main 2 1.00 2.00");
        assertThat(exportValuation("?at=" + received)).containsExactly("main 3 1.33333333 4.00");
        assertThat(exportValuation("")).containsExactly("East 3 1.33333333 4.00", "main 2 1.33333333 2.67");
        admin.get("/admin/exports/stock-valuation?at={}", clock.instant().plusSeconds(3_600))
                .expectInvalid("at");
    }

    @Test
    void aLateCountKeepsWhatHasMovedSince() {
        shop.receiveStock(item, 10, "main");
        JsonNode order = shop.placePaidOrder(item.withQuantity(3));
        JsonNode writtenOff = shop.placePaidOrder(item.withQuantity(1));
        Instant countedAt = markTime();
        shop.shipOrder(order).expectStatus(200);
        shop.cancelOrder(writtenOff, Map.of("refund", true, "restock", false)).expectStatus(200);
        shop.receiveStock(item, 2, "main");
        shop.placePaidOrder(item.withQuantity(1));

        assertThat(sendCount(9, countedAt).expectStatus(201).required("onHand").asLong())
                .isEqualTo(7);
        assertThat(sendCount(9, countedAt).expectStatus(201).required("onHand").asLong())
                .as("the same count again")
                .isEqualTo(7);
    }

    @Test
    void aCountOlderThanAnotherIsRejected() {
        Instant countedAt = markTime();
        countStock(item, "main", 5).expectStatus(201);

        sendCount(9, countedAt).expectProblem(409, "STOCK_CHANGED");

        assertThat(getNotes(sendImport("stock?location=main&countedAt=" + countedAt, "sku,on_hand\n~A,9\n")
                        .expectStatus(200)
                        .required("skipped")))
                .singleElement()
                .asString()
                .contains("counted again");
        shop.assertStock(item, 5, 0, 0);
    }

    @Test
    void aWarehousesLateSnapshotDoesNotBringBackShippedUnits() {
        shop.receiveStock(item, 10, "main");
        Instant countedAt = markTime();
        shop.shipOrder(shop.placePaidOrder(item.withQuantity(4))).expectStatus(200);

        sendImport("stock?location=main&countedAt=" + countedAt, "sku,on_hand\n~A,10\n")
                .expectStatus(200);

        shop.assertStock(item, 6, 0, 0);
    }

    @Test
    void aCountThatMatchesRecordsWhoCounted() {
        countStock(item, "main", 0).expectStatus(201);

        assertThat(admin.listAll("/admin/ledger?productId={}", item.id()))
                .singleElement()
                .satisfies(entry -> {
                    assertThat(entry.required("quantity").asLong()).isZero();
                    assertThat(entry.required("actor").asString()).startsWith("admin:");
                });
    }

    /** A moment that is after everything so far, and before everything that follows. */
    private Instant markTime() {
        clock.advance(Duration.ofSeconds(2));
        return clock.instant().minusSeconds(1);
    }

    private void receiveAtCost(long quantity, long unitCost) {
        admin.post(
                        "/admin/stock/receipts",
                        Map.of("sku", item.sku(), "quantity", quantity, "location", "main", "unitCost", unitCost))
                .expectStatus(201);
    }

    private ApiResponse sendCount(long onHand, Instant countedAt) {
        return admin.post(
                "/admin/stock/counts",
                Map.of("sku", item.sku(), "onHand", onHand, "location", "main", "countedAt", countedAt));
    }

    private List<String> exportValuation(String query) throws IOException {
        return exportRows("stock-valuation" + query, "sku", item.sku()).stream()
                .map(row -> String.join(
                        " ", row.get("location"), row.get("on_hand"), row.get("unit_cost"), row.get("value")))
                .toList();
    }
}
