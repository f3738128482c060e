package dev.holdfast.upgrade;

import static dev.holdfast.upgrade.JsonCompatibility.assertCompatible;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.holdfast.event.WebhookReceiver;
import dev.holdfast.support.AdjustableClock;
import dev.holdfast.support.ApiClient;
import dev.holdfast.support.TestApiKeys;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/**
 * Runs the current code on the data that the schema V4 release stored for {@link Scenario}. The tests share one
 * database, so they are ordered: comparisons with the recording, then changes, then a reconciliation.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class UpgradeTest {
    private static final int COMPARE = 1;
    private static final int CHANGE = 2;
    private static final int ADVANCE_CLOCK = 3;
    private static final int RECONCILE = 4;

    /** The maximum webhook backoff, so that the stored backlog is due at startup. */
    private static final Duration DOWNTIME = Duration.ofMinutes(10);

    /** {@code sql} is for use before startup. */
    record RestoredDatabase(Map<String, String> settings, JdbcClient sql, Recording recording) {}

    private final AdjustableClock clock = new AdjustableClock();

    @AutoClose
    private final WebhookReceiver receiver = new WebhookReceiver();

    @AutoClose
    private ConfigurableApplicationContext context;

    private Recording recording;
    private ApiClient admin;

    abstract RestoredDatabase restoreDatabase() throws IOException, SQLException;

    @BeforeAll
    void startOnReleasedData() throws IOException, SQLException {
        RestoredDatabase database = restoreDatabase();
        recording = database.recording();
        database.sql()
                .sql("update webhooks set url = ?")
                .param(receiver.getUrl())
                .update();
        Instant startTime = recording.recordedAt().plus(DOWNTIME);
        Duration offset = Duration.ofMillis(startTime.toEpochMilli() - clock.millis());
        context = CurrentApplication.startContext(database.settings(), Clock.offset(clock, offset));
        admin = ApiClient.forPort(context.getEnvironment().getRequiredProperty("local.server.port", Integer.class))
                .withToken(TestApiKeys.ADMIN);
    }

    @Test
    @Order(COMPARE)
    void keepsTheChecksumsOfReleasedMigrations() {
        assertThat(context.getBean(Flyway.class).info().applied())
                .hasSizeGreaterThanOrEqualTo(4)
                .allSatisfy(migration -> assertThat(migration.getResolvedChecksum())
                        .as("checksum of %s", migration.getScript())
                        .isEqualTo(migration.getAppliedChecksum()));
    }

    @Test
    @Order(COMPARE)
    void returnsTheRecordedResponses() {
        assertRecordedResponses();
    }

    @Test
    @Order(COMPARE)
    void migratesPaymentsAndShipments() {
        assertThat(admin.listAll("/admin/orders")).allSatisfy(order -> {
            boolean isPaid = !order.required("paidAt").isNull();
            assertThat(order.required("payments"))
                    .map(payment -> List.of(
                            payment.required("reference"), payment.required("amount"), payment.required("createdAt")))
                    .isEqualTo(
                            isPaid
                                    ? List.of(List.of(
                                            order.required("paymentReference"),
                                            order.required("total"),
                                            order.required("paidAt")))
                                    : List.of());
        });
        assertThat(describeShipments("partly-shipped")).containsExactly("main: [MUG] [2]");
        assertThat(describeShipments("returned")).containsExactly("main: [MUG] [3]");
        assertThat(describeShipments("paid")).isEmpty();
        assertThat(admin.get("/admin/orders/{}/timeline", getOrderId("returned"))
                        .expectStatus(200)
                        .findValuesAsString("action"))
                .containsExactly(
                        "PLACED", "PAYMENT_RECEIVED", "REFUND_CREATED", "SHIPPED", "REFUND_CREATED", "REFUND_DONE");
        assertThat(getOrder("shipped").requiredAt("/shipments/0/createdAt"))
                .isEqualTo(getOrder("shipped").required("shippedAt"));
        assertThat(getOrder("unpaid").required("charges").findValuesAsString("type"))
                .containsExactly("FEE", "DISCOUNT");
    }

    @Test
    @Order(CHANGE)
    void rejectsAStoredPaymentReferenceForANewOrder() {
        JsonNode order = admin.post(
                        "/orders", Map.of("customerId", "new", "items", List.of(Map.of("sku", "MUG", "quantity", 1))))
                .expectStatus(201);
        var payment = Map.of("reference", "shared-payment", "amount", 1200, "outcome", "SUCCEEDED");

        admin.post("/orders/" + order.required("id").asString() + "/payments", payment)
                .expectProblem(409, "PAYMENT_REFERENCE_IN_USE");
        admin.post(getOrderPath("shared-payment-2") + "/payments", payment).expectStatus(200);
    }

    @Test
    @Order(CHANGE)
    void exchangesAndReturnsTheRestOfAStoredOrder() {
        String path = "/admin" + getOrderPath("returned");

        admin.post(
                        path + "/exchanges",
                        Map.of(
                                "items",
                                List.of(Map.of("sku", "MUG", "quantity", 1, "replacementSku", "VASE")),
                                "restock",
                                false))
                .expectStatus(201);
        admin.post(path + "/ship").expectStatus(200);
        JsonNode order = admin.post(
                        path + "/returns",
                        Map.of(
                                "items",
                                List.of(Map.of("sku", "MUG", "quantity", 1), Map.of("sku", "VASE", "quantity", 1)),
                                "restock",
                                false))
                .expectStatus(201);

        assertThat(order.required("refunded").asInt())
                .as("1200 and 1000 stored, then 2400")
                .isEqualTo(4600);
    }

    @Test
    @Order(COMPARE)
    void reindexesSearchAndValuesStockFromTheUpgradeOn() {
        assertThat(admin.listAll("/products?q=cafe")).hasSize(1);
        assertThat(admin.listAll("/products?q=shoe-41")).hasSize(1);
        assertThat(admin.get("/admin/exports/stock-valuation").body()).contains("VASE,main,10,,");
        admin.get("/admin/exports/stock-valuation?at={}", recording.recordedAt())
                .expectInvalid("at");
    }

    @Test
    @Order(COMPARE)
    void listsTheArchivedLedgerMonth() {
        long archivedCount = context.getBean(JdbcClient.class)
                .sql("select count(*) from ledger_archive")
                .query(Long.class)
                .single();

        assertThat(admin.listAll("/admin/ledger?to={}", recording.recordedAt().minus(Duration.ofDays(30))))
                .isNotEmpty()
                .hasSize((int) archivedCount);
    }

    @Test
    @Order(COMPARE)
    void replaysKeyedRequestsWithoutMovingStock() {
        assertThat(recording.retries()).isNotEmpty();
        for (Recording.Retry retry : recording.retries()) {
            JsonNode response = retry.request().sendTo(admin).expectStatus(retry.status());
            assertCompatible("retry of " + retry.request().key(), response, retry.response());
        }

        assertRecordedResponses();
    }

    @Test
    @Order(COMPARE)
    void deliversTheWebhookBacklogInKeyOrderWithTheStoredSecret()
            throws EmptyWebhookSecretException, WebhookSigningException {
        List<JsonNode> backlog = recording.webhookBacklog();
        // Webhook.verify would reject the fixture's time as too old.
        var signer = new Webhook(recording.webhookSecret());

        List<WebhookReceiver.Call> calls = receiver.awaitCalls(backlog.size());

        assertThat(calls).isNotEmpty().hasSameSizeAs(backlog);
        assertThat(WebhookReceiver.groupIdsByKey(
                        calls.stream().map(WebhookReceiver.Call::json).toList()))
                .isEqualTo(WebhookReceiver.groupIdsByKey(backlog));
        for (int index = 0; index < backlog.size(); index++) {
            String id = backlog.get(index).required("id").asString();
            WebhookReceiver.Call call = calls.stream()
                    .filter(candidate -> candidate.header("webhook-id").equals(id))
                    .findFirst()
                    .orElseThrow();
            for (String field : List.of("id", "type", "data")) {
                assertCompatible(
                        "calls[" + index + "]." + field,
                        call.json().path(field),
                        backlog.get(index).required(field));
            }
            long timestamp = Long.parseLong(call.header("webhook-timestamp"));
            assertThat(call.header("webhook-signature"))
                    .isEqualTo(signer.sign(call.header("webhook-id"), timestamp, call.body()));
        }
    }

    @Test
    @Order(CHANGE)
    void resumesTheImportAfterItsLastChunk() {
        Request request = recording.interruptedImport();

        JsonNode report = request.sendTo(admin).expectStatus(200);

        assertThat(report.required("rows").asLong())
                .isEqualTo(request.body().lines().count() - 1);
        assertThat(report.required("changed").asInt()).isEqualTo(2);
        assertThat(report.required("changes").findValuesAsString("sku")).containsExactly("BOWL", "PLATE");
        assertThat(getStock("BOWL", "onHand"))
                .as("40 imported, then 5 received")
                .isEqualTo(45);
        assertThat(getStock("PLATE", "onHand")).isEqualTo(60);
        assertThat(request.sendTo(admin).expectStatus(200)).isEqualTo(report);
    }

    @Test
    @Order(CHANGE)
    void paysAndShipsAnUnpaidOrder() {
        String path = getOrderPath("unpaid");
        long onHand = getStock("MUG", "onHand");

        admin.post(path + "/payments", Map.of("reference", "payment-unpaid", "amount", 2700, "outcome", "SUCCEEDED"))
                .expectStatus(200);
        admin.post("/admin" + path + "/ship").expectStatus(200);

        assertThat(getOrderStatus("unpaid")).isEqualTo("SHIPPED");
        assertThat(getStock("MUG", "onHand")).isEqualTo(onHand - 2);
    }

    @Test
    @Order(CHANGE)
    void cancelsAnUnpaidOrder() {
        long available = getStock("MUG", "available");

        admin.post(getOrderPath("unpaid-to-cancel") + "/cancel").expectStatus(200);

        assertThat(getOrderStatus("unpaid-to-cancel")).isEqualTo("CANCELLED");
        assertThat(getStock("MUG", "available")).isEqualTo(available + 2);
    }

    @Test
    @Order(CHANGE)
    void shipsOnlyTheRemainingParcel() {
        long mugCount = getStock("MUG", "onHand");
        long jugCount = getStock("JUG", "onHand");

        admin.post("/admin" + getOrderPath("partly-shipped") + "/ship").expectStatus(200);

        assertThat(getOrderStatus("partly-shipped")).isEqualTo("SHIPPED");
        assertThat(getStock("MUG", "onHand")).isEqualTo(mugCount);
        assertThat(getStock("JUG", "onHand")).isEqualTo(jugCount - 1);
    }

    @Test
    @Order(CHANGE)
    void refundsOneOfTwoOrdersThatShareAPayment() {
        admin.post(getOrderPath("shared-payment-1") + "/cancel", Map.of("refund", true))
                .expectStatus(200);
        admin.post("/admin" + getOrderPath("shared-payment-2") + "/ship").expectStatus(200);

        assertThat(admin.listAll("/admin/refunds?orderId={}", getOrderId("shared-payment-1")))
                .singleElement()
                .satisfies(refund -> {
                    assertThat(refund.required("paymentReference").asString()).isEqualTo("shared-payment");
                    assertThat(refund.required("amount").asInt()).isEqualTo(2400);
                });
        assertThat(getOrderStatus("shared-payment-2")).isEqualTo("SHIPPED");
    }

    @Test
    @Order(CHANGE)
    void completesADueRefund() {
        JsonNode refund = admin.listAll("/admin/refunds?status=DUE&orderId={}", getOrderId("cancelled-after-payment"))
                .getFirst();

        JsonNode response = admin.post("/admin/refunds/" + refund.required("id").asString() + "/done", Map.of())
                .expectStatus(200);

        assertThat(response.required("status").asString()).isEqualTo("DONE");
    }

    @Test
    @Order(CHANGE)
    void countsStoredOrdersTowardsThePurchaseLimit() {
        // The customer has 2 units of SHOE-41, and the group's limit is 3.
        var order = Map.of("customerId", "limited", "items", List.of(Map.of("sku", "SHOE-42", "quantity", 1)));

        admin.post("/orders", order).expectStatus(201);
        admin.post("/orders", order).expectProblem(409, "PURCHASE_LIMIT");
    }

    @Test
    @Order(CHANGE)
    void checksOutAStoredCart() {
        JsonNode order = admin.post("/carts/open-cart/checkout").expectStatus(201);

        assertThat(order.required("total").asInt()).isEqualTo(3 * 1200);
    }

    @Test
    @Order(ADVANCE_CLOCK)
    void cancelsAnUnpaidOrderAtItsStoredDeadline() {
        assertThat(getOrderStatus("unpaid-to-expire")).isEqualTo("PENDING_PAYMENT");

        clock.advance(Duration.ofHours(1));

        await().until(() -> getOrderStatus("unpaid-to-expire").equals("CANCELLED"));
        assertThat(getOrder("unpaid-to-expire").required("cancelReason").asString())
                .isEqualTo("PAYMENT_TIMEOUT");
    }

    @Test
    @Order(RECONCILE)
    void reconcilesWithoutDrift() {
        JsonNode report =
                admin.post("/admin/reconciliations", Map.of("repair", false)).expectStatus(200);

        assertThat(report.required("checked").asInt()).isPositive();
        assertThat(report.required("drifts")).isEmpty();
    }

    private void assertRecordedResponses() {
        assertThat(recording.responses())
                .isNotEmpty()
                .allSatisfy((path, expected) ->
                        assertCompatible("GET " + path, admin.get(path).expectStatus(200), expected));
    }

    private List<String> describeShipments(String reference) {
        return getOrder(reference)
                .required("shipments")
                .valueStream()
                .map(shipment -> shipment.required("location").asString() + ": " + shipment.findValuesAsString("sku")
                        + " " + shipment.findValuesAsString("quantity"))
                .toList();
    }

    private JsonNode getOrder(String reference) {
        return admin.listAll("/admin/orders?reference={}", reference).getFirst();
    }

    private String getOrderId(String reference) {
        return getOrder(reference).required("id").asString();
    }

    private String getOrderPath(String reference) {
        return "/orders/" + getOrderId(reference);
    }

    private String getOrderStatus(String reference) {
        return getOrder(reference).required("status").asString();
    }

    private long getStock(String sku, String field) {
        JsonNode product = admin.listAll("/admin/products?sku={}", sku).getFirst();
        return admin.get("/admin/stock/{}", product.required("id"))
                .expectStatus(200)
                .required(field)
                .asLong();
    }
}
