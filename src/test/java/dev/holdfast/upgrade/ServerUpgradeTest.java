package dev.holdfast.upgrade;

import dev.holdfast.support.EnabledIfServersAvailable;
import dev.holdfast.support.TestInfrastructure;
import dev.holdfast.support.TestSchema;
import java.io.IOException;
import java.sql.SQLException;

/** Upgrades a dump of the released jar's tables, partitions and migration history, on MariaDB or MySQL. */
@EnabledIfServersAvailable
class ServerUpgradeTest extends UpgradeTest {
    @Override
    RestoredDatabase restoreDatabase() throws IOException, SQLException {
        TestSchema database = TestInfrastructure.createSchema();
        Fixture.restoreServerDump(database);
        return new RestoredDatabase(
                database.getSettings(), database.createJdbcClient(), Fixture.readRecording(Fixture.SERVER_RECORDING));
    }
}
