package dev.holdfast.inventory;

import static dev.holdfast.support.ShopApiFixture.getId;
import static dev.holdfast.support.ShopApiFixture.withField;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.event.FeedReader;
import dev.holdfast.support.AbstractMultiLocationTest;
import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.TestProduct;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class IncomingStockTest extends AbstractMultiLocationTest {
    private TestProduct item;

    @BeforeEach
    void createProduct() {
        item = shop.createProduct(10);
    }

    @Test
    void aPurchaseOrderIsReceivedInPartsAndMayBeExceeded() {
        FeedReader feed = FeedReader.openAtEnd(admin);
        JsonNode incoming = sendIncoming(5, null).expectStatus(201);

        assertThat(receiveIncoming(incoming, 2)
                        .expectStatus(201)
                        .required("incoming")
                        .asLong())
                .isEqualTo(3);
        assertThat(receiveIncoming(incoming, 4)
                        .expectStatus(201)
                        .required("incoming")
                        .asLong())
                .isZero();

        receiveIncoming(incoming, 1).expectProblem(409, "INCOMING_STOCK_CLOSED");
        assertThat(admin.listAll("/admin/incoming-stock?productId={}&status=CLOSED&location=east", item.id()))
                .map(closed -> closed.required("received").asLong())
                .containsExactly(6L);
        assertThat(getLevelsAt(item, EAST).available()).isEqualTo(6);
        assertThat(FeedReader.getTypes(feed.readEventsAbout(item)))
                .filteredOn("incoming.changed"::equals)
                .hasSize(3);
    }

    @Test
    void aTransferIsOnHandNowhereAndIsReceivedOnlyOnce() {
        sendIncoming(11, "main").expectProblem(409, "STOCK_PROMISED");
        JsonNode transfer = sendIncoming(3, "main").expectStatus(201);
        assertThat(shop.getStockFigure(item, "onHand")).isEqualTo(7);

        var responses = ConcurrentRunner.runConcurrently(4, _ -> receiveIncoming(transfer, 2));

        assertThat(ConcurrentRunner.countOutcomes(responses)).isEqualTo(Map.of("201", 1L, "409 MORE_THAN_ORDERED", 3L));
        assertThat(shop.listLedger(item)).containsExactly("RECEIPT 10", "TRANSFER -3", "TRANSFER 2");
    }

    @Test
    void closingMeansThatTheRestWillNotArrive() {
        JsonNode incoming = sendIncoming(5, null).expectStatus(201);
        String path = "/admin/incoming-stock/" + getId(incoming) + "/close";

        JsonNode closed = admin.post(path, Map.of("note", "Cancelled")).expectStatus(200);

        assertThat(admin.post(path, Map.of("note", "Again")).expectStatus(200)).isEqualTo(closed);
        assertThat(shop.getStockFigure(item, "incoming")).isZero();
    }

    @Test
    void aReceiptMustMatchItsIncomingStock() {
        JsonNode incoming = sendIncoming(5, "main").expectStatus(201);
        var receipt = withField(item.withQuantity(1), "incomingId", getId(incoming));

        admin.post("/admin/stock/receipts", withField(receipt, "location", "main"))
                .expectInvalid("location");
        admin.post("/admin/stock/receipts", withField(receipt, "unitCost", 1)).expectInvalid("unitCost");
        admin.post(
                        "/admin/stock/receipts",
                        withField(receipt, "sku", shop.createProduct(0).sku()))
                .expectProblem(422, "UNKNOWN_INCOMING_STOCK");
    }

    private ApiResponse sendIncoming(long quantity, String fromLocation) {
        return admin.post(
                "/admin/incoming-stock",
                withField(
                        Map.of(
                                "sku",
                                item.sku(),
                                "quantity",
                                quantity,
                                "location",
                                EAST,
                                "expectedAt",
                                "2040-01-01T00:00:00Z"),
                        "fromLocation",
                        fromLocation));
    }

    private ApiResponse receiveIncoming(JsonNode incoming, long quantity) {
        return admin.post(
                "/admin/stock/receipts", withField(item.withQuantity(quantity), "incomingId", getId(incoming)));
    }
}
