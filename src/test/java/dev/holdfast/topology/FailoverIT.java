package dev.holdfast.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.MariaDbNode;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestProduct;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A primary with a binary log, and its replica. */
@org.junit.jupiter.api.condition.EnabledIf(MariaDbNode.IS_INSTALLED)
class FailoverIT {
    private static final Duration RECOVERY_TIMEOUT = Duration.ofSeconds(10);

    @AutoClose
    private final MariaDbNode primary = MariaDbNode.startStandalone("--log-bin=bin", "--server-id=1");

    @Test
    void ordersResumeOnThePromotedReplicaOfAMultiHostUrl() {
        try (MariaDbNode replica = MariaDbNode.startStandalone("--server-id=2", "--read-only");
                ApplicationProcess instance = new ApplicationProcess()) {
            replica.execute(
                    "change master to master_host = '127.0.0.1', master_user = 'root', master_use_gtid = slave_pos, master_port = "
                            + primary.getPort(),
                    "start slave");
            primary.createSchema();
            ShopApiFixture shop = instance.withSetting(
                            "spring.datasource.url",
                            "jdbc:mariadb://127.0.0.1:%d,127.0.0.1:%d/holdfast"
                                    .formatted(replica.getPort(), primary.getPort()))
                    .withSetting("spring.datasource.username", "shop")
                    .start()
                    .createShopFixture();
            TestProduct item = shop.createProduct(10);
            JsonNode order = shop.placeOrder(item.withQuantity(1));

            primary.execute("set global read_only = 1");

            shop.sendOrder(item.withQuantity(1)).expectProblem(503, "BUSY");
            await().atMost(RECOVERY_TIMEOUT).untilAsserted(() -> {
                instance.createAnonymousClient()
                        .withRootPath()
                        .get("/actuator/health/readiness")
                        .expectStatus(503);
                assertThat(instance.readLog()).contains("read_only=ON");
            });

            await().until(() -> primary.query("@@gtid_binlog_pos").equals(replica.query("@@gtid_slave_pos")));
            replica.execute("stop slave", "set global read_only = 0");

            await().atMost(RECOVERY_TIMEOUT)
                    .untilAsserted(() -> shop.payOrder(order).expectStatus(200));
            instance.createAnonymousClient()
                    .withRootPath()
                    .get("/actuator/health/readiness")
                    .expectStatus(200);
            shop.assertStock(item, 9, 0, 1);
        }
    }

    @Test
    void refusesToStartOnAStatementBasedBinaryLog() {
        primary.createSchema();
        primary.execute("set global binlog_format = 'STATEMENT'");

        assertThat(new ApplicationProcess()
                        .withSetting(primary.getDatabase().getSettings())
                        .startAndExpectFailure())
                .contains("APPLICATION FAILED TO START", "binlog_format=STATEMENT");
    }
}
