package dev.holdfast.support;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.testcontainers.mysql.MySQLContainer;

/** MySQL or MariaDB. Its time zone is neither UTC nor the tests', so that any use of local time shows. */
public final class DatabaseServer extends ForwardingServer {
    private static final List<String> OPTIONS =
            List.of("--default-time-zone=+09:00", "--max-connections=500", "--skip-log-bin");

    private final TestSchema root;
    private final AtomicInteger schemas = new AtomicInteger();

    private DatabaseServer(ControllableServer server, TestSchema root) {
        super(server);
        this.root = root;
    }

    static DatabaseServer startInContainer() {
        var root = new TestSchema("mysql", PortAllocator.allocatePort(), "");
        var container = new MySQLContainer("mysql:8.4")
                .withUsername(TestSchema.USERNAME)
                .withPassword(TestSchema.PASSWORD)
                .withCommand(OPTIONS.toArray(String[]::new));
        return new DatabaseServer(
                new ContainerServer(container, MySQLContainer.MYSQL_PORT, root.port(), root::isResponding), root);
    }

    static DatabaseServer startLocal(List<String> mysqld) {
        Path directory = ShutdownHooks.createTemporaryDirectory("database");
        boolean mariadb = ChildProcess.run(concatenateArguments(mysqld, List.of("--version")), directory)
                .contains("MariaDB");
        var root = new TestSchema(mariadb ? "mariadb" : "mysql", PortAllocator.allocatePort(), "");
        var files = new ArrayList<>(
                List.of("--no-defaults", "--datadir=" + directory.resolve("data"), "--tmpdir=" + directory));
        if (System.getProperty("user.name").equals("root")) {
            files.add("--user=root");
        }

        ChildProcess.run(
                mariadb
                        ? concatenateArguments(
                                List.of(findMariaDbInstaller()),
                                files,
                                List.of("--auth-root-authentication-method=normal"))
                        : concatenateArguments(mysqld, files, List.of("--initialize-insecure")),
                directory);

        List<String> network = List.of(
                "--bind-address=" + PortAllocator.LOOPBACK,
                "--port=" + root.port(),
                "--socket=" + directory.resolve("socket"),
                "--loose-mysqlx=OFF");
        return new DatabaseServer(
                new LocalProcessServer(
                        concatenateArguments(mysqld, files, network, OPTIONS),
                        directory,
                        root.port(),
                        root::isResponding),
                root);
    }

    /** A schema with no tables. Its default character set is unsuitable, so migrations must specify one. */
    public TestSchema createSchema() {
        String name = "holdfast_" + schemas.incrementAndGet();
        root.createJdbcClient()
                .sql("CREATE DATABASE " + name + " CHARACTER SET latin1")
                .update();
        return new TestSchema(root.driver(), root.port(), name);
    }

    private static String findMariaDbInstaller() {
        return LocalProcessServer.findProgram("mariadb-install-db", "mysql_install_db")
                .orElseThrow(() -> new IllegalStateException("MariaDB is installed without mariadb-install-db"));
    }

    @SafeVarargs
    private static List<String> concatenateArguments(List<String>... parts) {
        var all = new ArrayList<String>();
        for (List<String> part : parts) {
            all.addAll(part);
        }
        return all;
    }
}
