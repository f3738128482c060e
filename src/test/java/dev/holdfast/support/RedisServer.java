package dev.holdfast.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.testcontainers.containers.GenericContainer;

/** A Redis that keeps nothing on disk. */
public final class RedisServer extends ForwardingServer {
    private static final int STANDARD_PORT = 6379;

    private RedisServer(ControllableServer server) {
        super(server);
    }

    static RedisServer startInContainer() {
        int port = PortAllocator.allocatePort();
        GenericContainer<?> container = new GenericContainer<>("redis:7.4-alpine")
                .withExposedPorts(STANDARD_PORT)
                .withCommand("redis-server", "--save", "");
        return new RedisServer(new ContainerServer(container, STANDARD_PORT, port, () -> respondsToPing(port)));
    }

    static RedisServer startLocal(String program) {
        int port = PortAllocator.allocatePort();
        List<String> command = List.of(program, "--bind", PortAllocator.LOOPBACK, "--port", "" + port, "--save", "");
        return new RedisServer(new LocalProcessServer(
                command, ShutdownHooks.createTemporaryDirectory("redis"), port, () -> respondsToPing(port)));
    }

    public static boolean isInstalled() {
        return LocalProcessServer.findProgram("redis-server").isPresent();
    }

    /** A child process with these lines in its configuration file. Requires {@link #isInstalled}. */
    public static RedisServer startWith(String... directives) {
        return startProcess(List.of(), directives);
    }

    /** A Sentinel that monitors {@code master} with a quorum of 1. Requires {@link #isInstalled}. */
    public static RedisServer startSentinel(String masterName, RedisServer master) {
        return startProcess(
                List.of("--sentinel"),
                "sentinel monitor %s %s %d 1".formatted(masterName, PortAllocator.LOOPBACK, master.getPort()),
                "sentinel down-after-milliseconds " + masterName + " 1000",
                "sentinel failover-timeout " + masterName + " 3000");
    }

    private static RedisServer startProcess(List<String> options, String... directives) {
        int port = PortAllocator.allocatePort();
        Path directory = ShutdownHooks.createTemporaryDirectory("redis");
        Path configFile = directory.resolve("redis.conf");
        var lines = new ArrayList<>(List.of("bind " + PortAllocator.LOOPBACK, "port " + port, "save \"\""));
        lines.addAll(List.of(directives));
        try {
            Files.write(configFile, lines);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        var command = new ArrayList<>(
                List.of(LocalProcessServer.findProgram("redis-server").orElseThrow(), configFile.toString()));
        command.addAll(options);
        return new RedisServer(new LocalProcessServer(command, directory, port, () -> respondsToPing(port)));
    }

    public String getUrl() {
        return "redis://" + PortAllocator.LOOPBACK + ":" + getPort();
    }

    /** The settings that make the service use this Redis. */
    public Map<String, String> getSettings() {
        return Map.of("holdfast.redis-url", getUrl());
    }

    /** Sends a command such as {@code FLUSHALL}, and returns a bulk string reply, or else the first line. */
    public String sendCommand(String command) {
        return sendCommand(getPort(), command);
    }

    private static boolean respondsToPing(int port) {
        String reply = sendCommand(port, "PING");
        return reply.equals("+PONG") || reply.startsWith("-NOAUTH");
    }

    private static String sendCommand(int port, String command) {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(2_000);
            socket.getOutputStream().write((command + "\r\n").getBytes(UTF_8));
            var reply = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            String firstLine = reply.readLine();
            if (!firstLine.matches("\\$\\d+")) {
                return firstLine;
            }
            // The server closes the connection after the reply.
            socket.shutdownOutput();
            return reply.readAllAsString().strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
