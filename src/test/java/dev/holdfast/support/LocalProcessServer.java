package dev.holdfast.support;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A server that is a program on this machine. */
final class LocalProcessServer implements ControllableServer {
    private final List<String> command;
    private final Path directory;
    private final int port;
    private final Callable<Boolean> readinessCheck;
    private ChildProcess process;

    LocalProcessServer(List<String> command, Path directory, int port, Callable<Boolean> readinessCheck) {
        this.command = command;
        this.directory = directory;
        this.port = port;
        this.readinessCheck = readinessCheck;
        start();
    }

    /** The first of these programs that is installed. Debian keeps servers off an ordinary user's path. */
    static Optional<String> findProgram(String... programs) {
        String path = System.getenv().getOrDefault("PATH", "") + File.pathSeparator + "/usr/sbin";
        return Stream.of(programs)
                .flatMap(program -> Arrays.stream(path.split(File.pathSeparator, -1))
                        .map(directory -> new File(directory, program).toPath()))
                .filter(Files::isExecutable)
                .map(program -> program.toAbsolutePath().toString())
                .findFirst();
    }

    private void start() {
        process = new ChildProcess(command, directory);
        process.awaitReady(readinessCheck);
    }

    @Override
    public int getPort() {
        return port;
    }

    @Override
    public void kill() {
        process.kill();
    }

    @Override
    public void restart() {
        kill();
        start();
    }

    @Override
    public void suspend() {
        process.sendSignal("STOP");
    }

    @Override
    public void resume() {
        process.sendSignal("CONT");
    }
}
