package dev.holdfast.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.support.TestSchema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.zip.GZIPInputStream;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.databind.json.JsonMapper;

/** Loads the files that {@link FixtureGenerator} wrote. */
final class Fixture {
    static final String DIRECTORY = "upgrade/v4/";
    static final String SERVER_DUMP = "server.sql.gz";
    static final String SERVER_RECORDING = "server.json.gz";
    static final String EMBEDDED_FILE = "embedded.mv.db.gz";
    static final String EMBEDDED_RECORDING = "embedded.json.gz";
    static final String H2_FILE_NAME = "holdfast.mv.db";

    private Fixture() {}

    static Recording readRecording(String fileName) throws IOException {
        return JsonMapper.shared().readValue(readFile(fileName), Recording.class);
    }

    static void restoreEmbeddedFile(Path dataDirectory) throws IOException {
        Files.write(dataDirectory.resolve(H2_FILE_NAME), readFile(EMBEDDED_FILE));
    }

    static void restoreServerDump(TestSchema database) throws IOException, SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            // The dump's tables are in alphabetical order, not in dependency order.
            statement.execute("set foreign_key_checks = 0");
            // The dump escapes newlines in values, so this delimiter only occurs at the end of a statement.
            for (String sql : new String(readFile(SERVER_DUMP), UTF_8).split(";\n", -1)) {
                if (!sql.isBlank()) {
                    statement.execute(sql);
                }
            }
        }
    }

    private static byte[] readFile(String fileName) throws IOException {
        try (InputStream input = new GZIPInputStream(new ClassPathResource(DIRECTORY + fileName).getInputStream())) {
            return input.readAllBytes();
        }
    }
}
