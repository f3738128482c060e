package dev.holdfast.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ChildProcess;
import dev.holdfast.support.FakeOidcProvider;
import dev.holdfast.support.PortAllocator;
import dev.holdfast.support.ShopApiFixture;
import dev.holdfast.support.TestApiKeys;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.web.server.LocalServerPort;

/**
 * Generates a Java client from the running service's document, and runs {@code GeneratedClientScenario} with it. The
 * scenario is a resource, because it compiles only against the generated sources.
 */
class GeneratedClientTest extends AbstractIntegrationTest {
    /** Maven copies it there. It bundles its dependencies, so it must stay off the class path. */
    private static final Path GENERATOR_JAR =
            Path.of("target/tools/openapi-generator-cli.jar").toAbsolutePath();

    private static final Path SCENARIO_SOURCE = Path.of("src/test/resources/openapi/GeneratedClientScenario.java");

    @TempDir
    private Path outputDirectory;

    @Test
    void aGeneratedClientRunsAWholeOrder(@LocalServerPort int port) throws Exception {
        Path classDirectory = compileSources(generateClient());
        String customerId = ShopApiFixture.createUniqueName("customer");

        try (var loader = new URLClassLoader(
                new URL[] {classDirectory.toUri().toURL()}, getClass().getClassLoader())) {
            var scenario = (Runnable) loader.loadClass("GeneratedClientScenario")
                    .getConstructor(String.class, String.class, String.class, String.class)
                    .newInstance(
                            "http://" + PortAllocator.LOOPBACK + ":" + port,
                            TestApiKeys.ADMIN,
                            FakeOidcProvider.getSharedInstance().createToken(customerId),
                            customerId);
            scenario.run();
        }

        assertThat(admin.listAll("/orders?customerId={}", customerId))
                .singleElement()
                .satisfies(order ->
                        assertThat(order.at("/items/0/returned").asLong()).isEqualTo(1));
    }

    private Path generateClient() throws IOException {
        Files.writeString(
                outputDirectory.resolve("openapi.json"),
                anonymous.withRootPath().get("/v3/api-docs").body());
        ChildProcess.run(
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-jar",
                        GENERATOR_JAR.toString(),
                        "generate",
                        "--input-spec=openapi.json",
                        "--generator-name=java",
                        "--library=native",
                        "--additional-properties=useJackson3=true,useJakartaEe=true,openApiNullable=false",
                        "--global-property=apiTests=false,modelTests=false,apiDocs=false,modelDocs=false"),
                outputDirectory);
        return outputDirectory.resolve("src/main/java");
    }

    private Path compileSources(Path sourceDirectory) throws IOException {
        Path classDirectory = outputDirectory.resolve("classes");
        var arguments = new ArrayList<>(
                List.of("-proc:none", "-nowarn", "-d", classDirectory.toString(), SCENARIO_SOURCE.toString()));
        try (Stream<Path> files = Files.walk(sourceDirectory)) {
            files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
        }
        var diagnostics = new ByteArrayOutputStream();
        int exitCode = ToolProvider.getSystemJavaCompiler()
                .run(null, diagnostics, diagnostics, arguments.toArray(String[]::new));
        assertThat(exitCode).as(diagnostics.toString(StandardCharsets.UTF_8)).isZero();
        return classDirectory;
    }
}
