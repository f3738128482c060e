package dev.holdfast.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.FileSystemUtils;

/** A MariaDB process for tests of replication and Galera, which need options and files of their own. */
public final class MariaDbNode implements AutoCloseable {
    public static final String IS_INSTALLED = "dev.holdfast.support.MariaDbNode#isInstalled";

    private static final Path GALERA_PROVIDER = Path.of("/usr/lib/galera/libgalera_smm.so");

    /** Galera's state transfer does not work as root. */
    private static final String USER = System.getProperty("user.name").replaceFirst("^root$", "mysql");

    private final Path directory = ShutdownHooks.createTemporaryDirectory("node");
    private final int port = PortAllocator.allocatePort();
    private ChildProcess process;

    public static boolean isInstalled() {
        return LocalProcessServer.findProgram("mariadbd").isPresent() && Files.exists(GALERA_PROVIDER);
    }

    public static MariaDbNode startStandalone(String... options) {
        var node = new MariaDbNode();
        node.initializeDataDirectory();
        node.start(List.of(options));
        return node;
    }

    public static List<MariaDbNode> startGaleraCluster(int nodeCount) throws IOException {
        List<MariaDbNode> nodes =
                Stream.generate(MariaDbNode::new).limit(nodeCount).toList();
        List<String> addresses =
                Stream.generate(MariaDbNode::allocateAddress).limit(nodeCount).toList();
        MariaDbNode first = nodes.getFirst();
        first.initializeDataDirectory();
        first.start(getGaleraOptions(addresses, 0));
        // Nodes that start from a copy of a cleanly stopped one need no snapshot transfer.
        first.process.sendSignal("TERM");
        first.process.awaitExit();
        for (MariaDbNode node : nodes.subList(1, nodeCount)) {
            FileSystemUtils.copyRecursively(first.directory.resolve("data"), node.directory.resolve("data"));
        }
        for (int index = 0; index < nodeCount; index++) {
            nodes.get(index).start(getGaleraOptions(addresses, index));
        }
        return nodes;
    }

    public TestSchema getDatabase() {
        return new TestSchema("mariadb", port, "holdfast");
    }

    /** Creates the schema, and a user {@code shop} with no privilege outside it. */
    public void createSchema() {
        execute(
                "create database holdfast",
                "create user shop@'127.0.0.1'",
                "grant all on holdfast.* to shop@'127.0.0.1'");
    }

    public void execute(String... statements) {
        Stream.of(statements)
                .forEach(statement -> connectAsRoot().sql(statement).update());
    }

    public String query(String expression) {
        return connectAsRoot().sql("select " + expression).query(String.class).single();
    }

    public int getPort() {
        return port;
    }

    /** Ends it as {@code kill -9} does. */
    @Override
    public void close() {
        process.kill();
    }

    private JdbcClient connectAsRoot() {
        return new TestSchema("mariadb", port, "").createJdbcClient();
    }

    private void initializeDataDirectory() {
        ChildProcess.run(
                buildCommand(
                        "mariadb-install-db", List.of("--auth-root-authentication-method=normal", "--skip-test-db")),
                directory);
    }

    private void start(List<String> options) {
        List<String> command = buildCommand("mariadbd", options);
        command.addAll(List.of(
                "--bind-address=" + PortAllocator.LOOPBACK,
                "--port=" + port,
                "--skip-name-resolve",
                "--socket=" + directory.resolve("socket")));
        process = new ChildProcess(command, directory);
        process.awaitReady(() -> !query("count(*) from mysql.user").isEmpty());
    }

    private List<String> buildCommand(String program, List<String> options) {
        var command = new ArrayList<>(List.of(
                LocalProcessServer.findProgram(program).orElseThrow(),
                "--no-defaults",
                "--datadir=" + directory.resolve("data"),
                "--tmpdir=" + directory,
                "--user=" + USER));
        ChildProcess.run(List.of("chown", "-R", USER, directory.toString()), directory);
        command.addAll(options);
        return command;
    }

    private static List<String> getGaleraOptions(List<String> addresses, int index) {
        return List.of(
                "--binlog-format=ROW",
                "--innodb-autoinc-lock-mode=2",
                "--wsrep-on=ON",
                index == 0 ? "--wsrep-new-cluster" : "--wsrep-sst-method=rsync",
                "--wsrep-provider=" + GALERA_PROVIDER,
                "--wsrep-node-address=" + addresses.get(index),
                "--wsrep-cluster-address=gcomm://" + String.join(",", addresses),
                "--wsrep-sst-receive-address=" + allocateAddress(),
                "--wsrep-provider-options=gmcast.listen_addr=tcp://%s;gcache.size=32M;ist.recv_addr=%2$s;ist.recv_bind=%2$s"
                        .formatted(addresses.get(index), allocateAddress()));
    }

    private static String allocateAddress() {
        return PortAllocator.LOOPBACK + ":" + PortAllocator.allocatePort();
    }
}
