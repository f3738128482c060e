package dev.holdfast.reconciliation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.EnabledIfServersAvailable;
import dev.holdfast.support.TestInfrastructure;
import dev.holdfast.support.TestSchema;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** {@code -Dholdfast.test.reconciled-products=10000} runs it on 2 million stock rows, in the same heap. */
@EnabledIfServersAvailable
class ReconciliationMemoryTest {
    private static final int PRODUCT_COUNT =
            Integer.getInteger("holdfast.test.reconciled-products", 2_000 / TestInfrastructure.TIMEOUT_SCALE);
    private static final int LOCATION_COUNT = 200;

    @Test
    void scheduledRunChecksMoreRowsThanTheHeapHolds() {
        TestSchema database = TestInfrastructure.createSchema();
        try (var instance = new ApplicationProcess()
                .withSetting(database.getSettings())
                .withSetting("holdfast.reconcile-every", "1s")
                .withJvmOption("-Xmx128m")
                .withJvmOption("-XX:+ExitOnOutOfMemoryError")
                .start()) {
            for (int index = 1; index < LOCATION_COUNT; index++) {
                instance.createAdminClient()
                        .post(
                                "/admin/locations",
                                Map.of("code", "L" + index, "name", "Store", "priority", index, "active", true))
                        .expectStatus(201);
            }
            String rows = IntStream.range(0, PRODUCT_COUNT)
                    .mapToObj(index -> "P" + index + ",Mug,1\n")
                    .collect(joining());
            instance.createAdminClient()
                    .withHeader("Content-Type", "text/csv")
                    .post("/admin/imports/products", "sku,name,price\n" + rows)
                    .expectStatus(200);
            database.createJdbcClient().sql("""
                    insert into inventory (product_id, location, available, reserved, committed, shortfall, version)
                    select id, code, 0, 0, 0, 0, 1 from products, locations where code <> 'main' order by id, code""").update();

            await().atMost(Duration.ofMinutes(5))
                    .pollInterval(Duration.ofMillis(500))
                    .failFast(() -> !instance.isRunning())
                    .untilAsserted(() -> assertThat(database.createJdbcClient()
                                    .sql("select outcome from reconciliations")
                                    .query(String.class)
                                    .list())
                            .anyMatch(outcome -> outcome.contains(
                                    "\"checked\":" + PRODUCT_COUNT * LOCATION_COUNT + ",\"driftCount\":0")));
        }
    }
}
