package dev.holdfast.upgrade;

import dev.holdfast.support.ShutdownHooks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Upgrades the H2 file that the released jar wrote. */
class EmbeddedUpgradeTest extends UpgradeTest {
    @Override
    RestoredDatabase restoreDatabase() throws IOException {
        Path dataDirectory = ShutdownHooks.createTemporaryDirectory("upgrade");
        Fixture.restoreEmbeddedFile(dataDirectory);
        String url = "jdbc:h2:file:" + dataDirectory.resolve("holdfast") + ";MODE=MySQL;DATABASE_TO_LOWER=TRUE";
        return new RestoredDatabase(
                Map.of("holdfast.data-dir", dataDirectory.toString()),
                JdbcClient.create(new DriverManagerDataSource(url, "holdfast", "")),
                Fixture.readRecording(Fixture.EMBEDDED_RECORDING));
    }
}
