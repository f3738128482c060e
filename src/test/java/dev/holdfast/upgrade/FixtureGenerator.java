package dev.holdfast.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.event.WebhookReceiver;
import dev.holdfast.support.ChildProcess;
import dev.holdfast.support.PortAllocator;
import dev.holdfast.support.ShutdownHooks;
import dev.holdfast.support.TestInfrastructure;
import dev.holdfast.support.TestSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import tools.jackson.databind.json.JsonMapper;

/** Writes the fixture by running a released jar. Its name matches no Surefire pattern, so it only runs on request. */
@EnabledIfSystemProperty(named = FixtureGenerator.JAR_PROPERTY, matches = ".+")
class FixtureGenerator {
    static final String JAR_PROPERTY = "holdfast.test.released-jar";

    private final Path dataDirectory = ShutdownHooks.createTemporaryDirectory("fixture");

    @Test
    void generateEmbeddedFixture() throws IOException {
        runScenario(Map.of("holdfast.data-dir", dataDirectory.toString()), Fixture.EMBEDDED_RECORDING);
        writeFile(Fixture.EMBEDDED_FILE, Files.readAllBytes(dataDirectory.resolve(Fixture.H2_FILE_NAME)));
    }

    @Test
    void generateServerFixture() throws IOException {
        TestSchema database = TestInfrastructure.createSchema();
        runScenario(database.getSettings(), Fixture.SERVER_RECORDING);
        Path dump = dataDirectory.resolve("dump.sql");
        ChildProcess.run(
                List.of(
                        "mariadb-dump",
                        "--no-defaults",
                        "--host=" + PortAllocator.LOOPBACK,
                        "--port=" + database.port(),
                        "--user=root",
                        "--compact",
                        "--hex-blob",
                        "--default-character-set=utf8mb4",
                        "--result-file=" + dump,
                        database.name()),
                dataDirectory);
        // Versioned comments only set up the command-line client.
        writeFile(
                Fixture.SERVER_DUMP,
                Files.readString(dump).replaceAll("(?m)^/\\*M?!.*\n", "").getBytes(UTF_8));
    }

    private static void runScenario(Map<String, String> databaseSettings, String recordingFileName) throws IOException {
        Path jarPath = Path.of(System.getProperty(JAR_PROPERTY));
        var settings = new HashMap<>(databaseSettings);
        settings.put("holdfast.ledger.retention", "30d");
        try (var receiver = new WebhookReceiver()) {
            var scenario = new Scenario(receiver);
            try (var jar = new ReleasedJar(List.of("faketime", "-f", "-70d"), jarPath, settings)) {
                scenario.createArchivedMonth(jar);
            }
            try (var jar = new ReleasedJar(List.of(), jarPath, settings)) {
                scenario.createCurrentMonth(jar);
                scenario.interruptImport(jar);
            }
            try (var jar = new ReleasedJar(List.of(), jarPath, settings)) {
                writeFile(recordingFileName, JsonMapper.shared().writeValueAsBytes(scenario.recordResponses(jar)));
            }
        }
    }

    private static void writeFile(String fileName, byte[] content) throws IOException {
        Path file = Path.of("src/test/resources", Fixture.DIRECTORY, fileName);
        try (OutputStream output = new GZIPOutputStream(Files.newOutputStream(file))) {
            output.write(content);
        }
    }
}
