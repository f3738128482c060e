package dev.holdfast.reconciliation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.StockLevelSnapshot;
import dev.holdfast.support.TestProduct;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class ReconciliationTest extends AbstractIntegrationTest {
    @Autowired
    private JdbcClient db;

    @Autowired
    private ReconciliationService reconciliation;

    @Test
    void reportsDriftAndChangesNothingUntilAskedToRepair() {
        TestProduct item = shop.createProduct(10);
        shop.placeOrder(item.withQuantity(2));
        shop.placePaidOrder(item.withQuantity(3));
        List<String> ledger = shop.listLedger(item);
        corruptStockRow(item, "available = 9, reserved = 0");

        assertThat(findDrifts(item, false)).containsExactly("available 5 9 false", "reserved 2 0 false");
        assertThat(shop.getLevels(item)).isEqualTo(new StockLevelSnapshot(9, 0, 3));

        assertThat(findDrifts(item, true)).containsExactly("available 5 9 true", "reserved 2 0 true");
        shop.assertStock(item, 5, 2, 3);
        assertThat(shop.listLedger(item)).isEqualTo(ledger);
        assertThat(findDrifts(item, false)).isEmpty();
    }

    @Test
    void rebuildsADeletedRowSoThatItsOrdersCanFinish() {
        TestProduct item = shop.createProduct(10);
        JsonNode order = shop.placeOrder(item.withQuantity(2));
        db.sql("delete from inventory where product_id = ?").param(item.id()).update();

        assertThat(findDrifts(item, true)).containsExactly("available 8 0 true", "reserved 2 0 true");

        shop.payOrder(order).expectStatus(200);
        shop.assertStock(item, 8, 0, 2);
    }

    @Test
    void overallocationIsAShortfallThatReceiptsReduceFirst() {
        TestProduct item = shop.createProduct(2);
        corruptStockRow(item, "available = 5");
        shop.placeOrder(item.withQuantity(5));

        assertThat(findDrifts(item, true)).containsExactly("shortfall 3 0 true");
        JsonNode stock = admin.get("/admin/stock/{}", item.id()).expectStatus(200);
        assertThat(stock.get("onHand").asLong()).isEqualTo(2);
        assertThat(stock.get("shortfall").asLong()).isEqualTo(3);

        admin.post("/admin/stock/receipts", item.withQuantity(4)).expectStatus(201);
        shop.assertStock(item, 1, 5, 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "available = 0",
                "available = 99",
                "committed = 0",
                "reserved = 9",
                "available = 0, shortfall = 4"
            })
    void countOfADriftedRowAgreesWithALaterRepair(String assignments) {
        TestProduct counted = shop.createProduct(30);
        TestProduct imported = shop.createProduct(30);
        for (TestProduct item : List.of(counted, imported)) {
            shop.placeOrder(item.withQuantity(2));
            shop.placePaidOrder(item.withQuantity(3));
            corruptStockRow(item, assignments);
        }

        admin.post("/admin/stock/counts", Map.of("sku", counted.sku(), "onHand", 28))
                .expectStatus(201);
        admin.withHeader("Content-Type", "text/csv")
                .post("/admin/imports/stock", "sku,on_hand\n" + imported.sku() + ",30\n")
                .expectStatus(200);

        assertThat(findDrifts(counted, true)).isEmpty();
        shop.assertStock(counted, 23, 2, 3);
        shop.assertStock(imported, 25, 2, 3);
    }

    @Test
    void findsNoFalseDriftUnderConcurrentTraffic() {
        TestProduct item = shop.createProduct(1_000);
        var selling = new AtomicInteger(100);

        var found = ConcurrentRunner.runConcurrently(102, n -> {
            var drifts = new ArrayList<Object>();
            if (n < 100) {
                try {
                    shop.cancelOrder(shop.placeOrder(item.withQuantity(2))).expectStatus(200);
                    shop.cancelOrder(shop.placePaidOrder(item.withQuantity(1)), Map.of("refund", true))
                            .expectStatus(200);
                } finally {
                    selling.decrementAndGet();
                }
            }
            while (n >= 100 && selling.get() > 0) {
                drifts.addAll(n == 100 ? findDrifts(item, true) : runScheduledReconciliation(item));
            }
            return drifts;
        });

        assertThat(found).allSatisfy(drifts -> assertThat(drifts).isEmpty());
        shop.assertStock(item, 1_000, 0, 0);
        assertThat(findDrifts(item, false)).isEmpty();
    }

    @Test
    void aRepairDuringASaleUndoesNoOrder() {
        TestProduct item = shop.createProduct(1_000);
        corruptStockRow(item, "available = 900");

        ConcurrentRunner.runConcurrently(
                51, n -> n == 25 ? findDrifts(item, true) : shop.placePaidOrder(item.withQuantity(1)));

        shop.assertStock(item, 950, 0, 50);
    }

    @Test
    void aScheduledRunRepairsAndReadsOnlyWhatIsNew() {
        TestProduct item = shop.createProduct(10);
        assertThat(runScheduledReconciliation(item)).isEmpty();
        shop.placePaidOrder(item.withQuantity(1));
        // An edit to history is invisible to a run that does not read it again.
        setFirstReceipt(item, 11);
        assertThat(runScheduledReconciliation(item)).isEmpty();
        assertThat(findDrifts(item, false)).containsExactly("available 10 9 false");
        setFirstReceipt(item, 10);

        corruptStockRow(item, "available = 7");

        assertThat(runScheduledReconciliation(item))
                .containsExactly(new StockDrift(item.id(), "main", "available", 9, 7, true));
        shop.assertStock(item, 9, 0, 1);
    }

    @Test
    void aWrongCheckpointIsNotADrift() {
        TestProduct item = shop.createProduct(10);
        runScheduledReconciliation(item);
        assertThat(db.sql("update ledger_checkpoints set balance = 3 where product_id = ?")
                        .param(item.id())
                        .update())
                .isOne();

        assertThat(runScheduledReconciliation(item)).isEmpty();
        shop.assertStock(item, 10, 0, 0);
    }

    @Test
    void onlyALargeDriftRaisesTheAlertWhichStaysUntilACleanRunOnDemand() {
        TestProduct item = shop.createProduct(100);
        findDrifts(item, true);
        findDrifts(item, false);

        corruptStockRow(item, "available = 99");
        runScheduledReconciliation(item);
        assertAlert(false);

        corruptStockRow(item, "available = 50");
        runScheduledReconciliation(item);
        runScheduledReconciliation(item);
        assertAlert(true);
        anonymous.withRootPath().get("/actuator/health/readiness").expectStatus(200);

        findDrifts(item, false);
        assertAlert(false);
    }

    @Test
    void healthDetailsAndMetricsAreForAdmins() {
        assertThat(anonymous
                        .withRootPath()
                        .get("/actuator/health")
                        .expectStatus(200)
                        .has("components"))
                .isFalse();
        anonymous.withRootPath().get("/actuator/prometheus").expectProblem(401);
        anonymous.withRootPath().get("/%61ctuator/prometheus;x").expectProblem(401);
        storefront.withRootPath().get("/actuator/prometheus").expectProblem(403);
    }

    private void assertAlert(boolean raised) {
        JsonNode health = admin.withRootPath().get("/actuator/health").expectStatus(200);
        assertThat(health.requiredAt("/components/reconciliation/details/alert").asBoolean())
                .isEqualTo(raised);
        assertThat(admin.withRootPath().get("/actuator/prometheus").body())
                .contains("holdfast_drift_alert " + (raised ? "1.0" : "0.0"))
                .doesNotContain("holdfast_drifts_total 0.0");
    }

    /** Each as its field, expected, actual and repaired. */
    private List<String> findDrifts(TestProduct item, boolean repair) {
        return admin.post("/admin/reconciliations", Map.of("repair", repair))
                .expectStatus(200)
                .required("drifts")
                .valueStream()
                .filter(drift -> drift.required("productId").asLong() == item.id())
                .map(drift -> Stream.of("field", "expected", "actual", "repaired")
                        .map(name -> drift.required(name).asString())
                        .collect(joining(" ")))
                .toList();
    }

    private List<StockDrift> runScheduledReconciliation(TestProduct item) {
        return reconciliation.runScheduled().drifts().stream()
                .filter(drift -> drift.productId() == item.id())
                .toList();
    }

    private void corruptStockRow(TestProduct item, String assignments) {
        db.sql("update inventory set " + assignments + " where product_id = ?")
                .param(item.id())
                .update();
    }

    private void setFirstReceipt(TestProduct item, long quantity) {
        db.sql("update ledger set quantity = ? where product_id = ? and type = 'RECEIPT'")
                .params(quantity, item.id())
                .update();
    }
}
