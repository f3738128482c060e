package dev.holdfast.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.platform.jdbc.JdbcSupport;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.DatabaseServer;
import dev.holdfast.support.EnabledIfServersAvailable;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestInfrastructure;
import dev.holdfast.support.TestProduct;
import dev.holdfast.support.TestSchema;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Server variables and clocks that differ from the defaults. */
@EnabledIfServersAvailable
class ServerSettingsIT {
    @Test
    void correctsUnsafeVariablesAndRejectsThoseThatItCannotCorrect() {
        try (DatabaseServer server = TestInfrastructure.startDatabase();
                var first = new ApplicationProcess();
                var second = new ApplicationProcess()) {
            TestSchema database = server.createSchema();
            database.createJdbcClient()
                    .sql("set global innodb_flush_log_at_trx_commit = 2")
                    .update();
            assertThat(first.withSetting(database.getSettings()).startAndExpectFailure())
                    .contains("APPLICATION FAILED TO START", "innodb_flush_log_at_trx_commit=2");

            database.createJdbcClient()
                    .sql("""
                    set global innodb_flush_log_at_trx_commit = 1, global sql_mode = 'ANSI', global sql_safe_updates = 1,
                        global foreign_key_checks = 0, global sql_select_limit = 100""" + (database.driver().equals("mariadb") ? ", global check_constraint_checks = 0" : ""))
                    .update();
            SaleAssertions.assertExactSale(
                    List.of(
                            first.start(),
                            second.withSetting(database.getSettings()).start()),
                    12,
                    _ -> {});

            // This user may write to a read-only server, so no statement fails to reveal the change.
            database.createJdbcClient().sql("set global read_only = 1").update();
            await().untilAsserted(() -> first.createAnonymousClient()
                    .withRootPath()
                    .get("/actuator/health/readiness")
                    .expectStatus(503));
            database.createJdbcClient().sql("set global read_only = 0").update();
            await().atMost(Duration.ofSeconds(10L * TestInfrastructure.TIMEOUT_SCALE))
                    .untilAsserted(() -> first.createAnonymousClient()
                            .withRootPath()
                            .get("/actuator/health/readiness")
                            .expectStatus(200));
        }
    }

    @Test
    void deadlinesAndSaleStartsFollowTheDatabaseClock() {
        TestSchema database = TestInfrastructure.createSchema();
        // The session's clock is fixed, 20 minutes behind the instance's.
        Instant databaseTime = Instant.now().minus(Duration.ofMinutes(20)).truncatedTo(ChronoUnit.SECONDS);
        try (var instance = new ApplicationProcess()
                .withSetting(database.getSettings())
                .withSetting(
                        "spring.datasource.url",
                        database.getUrl() + "?sessionVariables=timestamp=" + databaseTime.getEpochSecond())
                .start()) {
            ShopApiFixture shop = instance.createShopFixture();
            TestProduct drop = shop.createProduct(Map.of(
                    "stock", 5, "saleStartsAt", databaseTime.plusSeconds(45).toString()));
            TestProduct item = shop.createProduct(5);
            JsonNode unexpired = shop.placeOrder(item.withQuantity(1));
            JsonNode expired = shop.placeOrder(item.withQuantity(1));
            database.createJdbcClient()
                    .sql("update orders set expires_at = '2020-01-01' where id = ?")
                    .params(JdbcSupport.toParameters(UUID.fromString(ShopApiFixture.getId(expired))))
                    .update();

            shop.awaitTimeout(expired);

            assertThat(ShopApiFixture.getStatus(shop.reloadOrder(unexpired))).isEqualTo("PENDING_PAYMENT");
            assertThat(Instant.parse(unexpired.required("expiresAt").asString()))
                    .isBetween(databaseTime.plus(Duration.ofMinutes(14)), databaseTime.plus(Duration.ofMinutes(16)));
            shop.sendOrder(drop.withQuantity(1)).expectProblem(409, "NOT_ON_SALE");
        }
    }
}
