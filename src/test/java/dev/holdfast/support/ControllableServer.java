package dev.holdfast.support;

/** A server on a loopback port that a test can kill, suspend and restart. */
public interface ControllableServer extends AutoCloseable {
    int getPort();

    /** Ends it as {@code kill -9} does. */
    void kill();

    /** Kills it if it runs, starts it on the same port with the same files, and waits until it responds. */
    void restart();

    /** Stops it from running while its connections stay open. */
    void suspend();

    void resume();

    @Override
    default void close() {
        kill();
    }
}
