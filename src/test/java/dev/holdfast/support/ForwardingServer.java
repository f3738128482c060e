package dev.holdfast.support;

/** Injects faults into a database or a Redis in the same way whether it is a container or a child process. */
public abstract class ForwardingServer implements ControllableServer {
    private final ControllableServer server;

    ForwardingServer(ControllableServer server) {
        this.server = server;
    }

    @Override
    public int getPort() {
        return server.getPort();
    }

    @Override
    public void kill() {
        server.kill();
    }

    @Override
    public void restart() {
        server.restart();
    }

    @Override
    public void suspend() {
        server.suspend();
    }

    @Override
    public void resume() {
        server.resume();
    }

    @Override
    public void close() {
        server.close();
    }
}
