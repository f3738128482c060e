package dev.holdfast.platform.security;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Properties;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.StringUtils;

/** Keys for a first start on the embedded database, kept in a file that only its owner can read. */
final class ApiKeyFileGenerator {
    private static final Logger log = LoggerFactory.getLogger(ApiKeyFileGenerator.class);
    private static final SecureRandom RANDOM = new SecureRandom();

    private ApiKeyFileGenerator() {}

    static List<String> loadOrGenerateKeys(Path directory, Scope scope) throws IOException {
        Path file = directory.resolve("keys.properties");
        if (Files.notExists(file)) {
            // A temporary file is private from the moment it exists, and the move is atomic.
            Path temporaryFile = Files.createTempFile(directory, "keys", null);
            Files.write(
                    temporaryFile,
                    List.of(generateKeyEntry(Scope.ADMIN), generateKeyEntry(Scope.STOREFRONT)),
                    StandardOpenOption.SYNC);
            Files.move(temporaryFile, file, StandardCopyOption.ATOMIC_MOVE);
        }
        Properties keys = new Properties();
        keys.load(new StringReader(Files.readString(file)));
        log.info("The {} key is in {}", scope.getLabel(), file);
        return List.of(StringUtils.tokenizeToStringArray(keys.getProperty(getPropertyName(scope)), ","));
    }

    private static String generateKeyEntry(Scope scope) {
        byte[] secret = new byte[24];
        RANDOM.nextBytes(secret);
        return getPropertyName(scope) + "=" + HexFormat.of().formatHex(secret);
    }

    private static String getPropertyName(Scope scope) {
        return "holdfast." + scope.getLabel() + "-keys";
    }
}
