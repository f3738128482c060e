package dev.holdfast.support;

import static org.awaitility.Awaitility.await;

import com.github.dockerjava.api.DockerClient;
import java.util.List;
import java.util.concurrent.Callable;
import org.testcontainers.containers.GenericContainer;

/** A server in a container. */
final class ContainerServer implements ControllableServer {
    private final GenericContainer<?> container;
    private final int port;
    private final Callable<Boolean> readinessCheck;

    ContainerServer(GenericContainer<?> container, int innerPort, int port, Callable<Boolean> readinessCheck) {
        this.container = container;
        this.port = port;
        this.readinessCheck = readinessCheck;
        // A port that Docker chose would change at a restart.
        container.setPortBindings(List.of(PortAllocator.LOOPBACK + ":" + port + ":" + innerPort));
        container.start();
        ShutdownHooks.closeAtExit(this);
        awaitReady();
    }

    @Override
    public int getPort() {
        return port;
    }

    @Override
    public void kill() {
        if (container.isRunning()) {
            getContainerClient().killContainerCmd(container.getContainerId()).exec();
            await().until(() -> !container.isRunning());
        }
    }

    @Override
    public void restart() {
        kill();
        getContainerClient().startContainerCmd(container.getContainerId()).exec();
        awaitReady();
    }

    @Override
    public void suspend() {
        getContainerClient().pauseContainerCmd(container.getContainerId()).exec();
    }

    @Override
    public void resume() {
        getContainerClient().unpauseContainerCmd(container.getContainerId()).exec();
    }

    @Override
    public void close() {
        container.stop();
    }

    private void awaitReady() {
        await().atMost(ChildProcess.PROCESS_TIMEOUT).ignoreExceptions().until(readinessCheck);
    }

    private DockerClient getContainerClient() {
        return container.getDockerClient();
    }
}
