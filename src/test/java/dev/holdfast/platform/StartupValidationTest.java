package dev.holdfast.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.EnabledIfServersAvailable;
import dev.holdfast.support.TestInfrastructure;
import dev.holdfast.support.TestSchema;
import org.junit.jupiter.api.Test;

/** An invalid setting fails startup, with a message that names the correction. */
class StartupValidationTest {
    @Test
    void aShortKeyIsRejectedWithoutBeingLogged() {
        String key = "twenty-three-characters";

        assertThat(new ApplicationProcess()
                        .withSetting("holdfast.admin-keys", key)
                        .startAndExpectFailure())
                .contains("24")
                .doesNotContain(key);
    }

    @Test
    @EnabledIfServersAvailable
    void aDatabaseServerNeedsKeys() {
        var instance = new ApplicationProcess()
                .withSetting(TestInfrastructure.createSchema().getSettings())
                .withoutSettings("holdfast.admin-keys", "holdfast.storefront-keys");

        assertThat(instance.startAndExpectFailure()).contains("HOLDFAST_ADMIN_KEYS");
    }

    @Test
    @EnabledIfServersAvailable
    void theWrongDriverIsRejectedBeforeItMakesAnyTable() {
        TestSchema validSchema = TestInfrastructure.createSchema();
        TestSchema wrongDriverSchema = new TestSchema(
                validSchema.driver().equals("mysql") ? "mariadb" : "mysql", validSchema.port(), validSchema.name());

        assertThat(new ApplicationProcess()
                        .withSetting(wrongDriverSchema.getSettings())
                        .startAndExpectFailure())
                .contains("jdbc:" + validSchema.driver());

        assertThat(validSchema.createJdbcClient().sql("SHOW TABLES").query().singleColumn())
                .isEmpty();
    }

    @Test
    void aMalformedRedisUrlIsRejectedWithoutShowingItsPassword() {
        assertThat(new ApplicationProcess()
                        .withSetting("holdfast.redis-url", "redis://:opensesame@localhost:port")
                        .startAndExpectFailure())
                .contains("HOLDFAST_REDIS_URL")
                .doesNotContain("opensesame");
    }

    @Test
    void theCurrencyCannotChangeAfterTheFirstStart() {
        try (ApplicationProcess instance =
                new ApplicationProcess().withSetting("holdfast.currency", "KRW").start()) {
            assertThat(instance.createAnonymousClient()
                            .get(instance.createShopFixture().createProduct(1).getPath())
                            .expectStatus(200)
                            .get("currency")
                            .asString())
                    .isEqualTo("KRW");
            instance.terminate();
            instance.awaitExit();

            assertThat(instance.withSetting("holdfast.currency", "EUR").startAndExpectFailure())
                    .contains("KRW", "EUR");
        }
    }
}
