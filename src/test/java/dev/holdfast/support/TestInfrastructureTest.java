package dev.holdfast.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.SocketTimeoutException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** A fault test proves nothing unless the fault really happens. */
@EnabledIfServersAvailable
class TestInfrastructureTest {
    @Test
    void aKilledDatabaseRestartsOnItsPortWithItsData() {
        try (DatabaseServer server = TestInfrastructure.startDatabase()) {
            TestSchema database = server.createSchema();
            database.createJdbcClient()
                    .sql("CREATE TABLE kept AS SELECT 7 AS n")
                    .update();

            server.kill();
            assertThatThrownBy(database::connect).isInstanceOf(SQLException.class);

            server.restart();
            assertThat(database.createJdbcClient()
                            .sql("SELECT n FROM kept")
                            .query(int.class)
                            .single())
                    .isEqualTo(7);
        }
    }

    @Test
    void aSuspendedRedisDoesNotRespondUntilResumed() {
        try (RedisServer redis = TestInfrastructure.startRedis()) {
            redis.suspend();
            assertThatThrownBy(() -> redis.sendCommand("PING")).hasCauseInstanceOf(SocketTimeoutException.class);

            redis.resume();
            assertThat(redis.sendCommand("PING")).isEqualTo("+PONG");
        }
    }
}
