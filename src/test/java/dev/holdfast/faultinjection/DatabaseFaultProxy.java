package dev.holdfast.faultinjection;

import dev.holdfast.support.PortAllocator;
import dev.holdfast.support.TestSchema;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/**
 * A TCP proxy between one instance and the database. It can intercept the COMMIT of a new order, when a transaction has
 * written everything, holds all its locks and has sent no response.
 */
final class DatabaseFaultProxy implements AutoCloseable {
    private static final int HEADER_BYTES = 4;
    private static final Pattern COMMIT = Pattern.compile("(?i)\\x03(\\x00\\x01)?commit");

    enum CommitOutcome {
        DELIVERED,
        CUT_BEFORE_THE_SERVER_GETS_IT,
        CUT_BEFORE_THE_REPLY
    }

    /** One COMMIT, intercepted until the test sets its outcome. Closing delivers it, if no outcome is set. */
    final class InterceptedCommit implements AutoCloseable {
        private final CompletableFuture<CommitOutcome> outcomeFuture = new CompletableFuture<>();
        private volatile boolean arrived;

        void awaitArrival() {
            LatencyLimit.waitUntil("a COMMIT to arrive", () -> arrived);
        }

        void complete(CommitOutcome selectedOutcome) {
            pendingInterception.compareAndSet(this, null);
            outcomeFuture.complete(selectedOutcome);
        }

        @Override
        public void close() {
            complete(CommitOutcome.DELIVERED);
        }
    }

    private final AtomicReference<InterceptedCommit> pendingInterception = new AtomicReference<>();
    private final TestSchema database;
    private final ServerSocket listener;
    private volatile boolean isRefusing;

    DatabaseFaultProxy(TestSchema database) throws IOException {
        this.database = database;
        this.listener = new ServerSocket(PortAllocator.allocatePort(), 100, InetAddress.getLoopbackAddress());
        runInBackground(listener, () -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                runInBackground(client, () -> relay(client));
            }
        });
    }

    /** Without TLS, which would hide the COMMIT. */
    String getUrl() {
        return new TestSchema(database.driver(), listener.getLocalPort(), database.name()).getUrl()
                + "?sslMode=DISABLED";
    }

    /** While it refuses, each connection is cut at its next packet. */
    void setRefusing(boolean refusing) {
        isRefusing = refusing;
    }

    InterceptedCommit interceptNextCommit() {
        var commit = new InterceptedCommit();
        pendingInterception.set(commit);
        return commit;
    }

    private void relay(Socket client) throws IOException {
        try (var server = new Socket(InetAddress.getLoopbackAddress(), database.port())) {
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            var dropReply = new AtomicBoolean();
            runInBackground(client, () -> relayReplies(server, client, dropReply));
            var requests = new BufferedInputStream(client.getInputStream());
            boolean wroteOrder = false;
            while (true) {
                byte[] packet = readPacket(requests);
                if (isRefusing) {
                    return;
                }
                String text =
                        new String(packet, HEADER_BYTES, packet.length - HEADER_BYTES, StandardCharsets.ISO_8859_1);
                // A prepared statement's text is sent only once, so an order is known by its customer.
                // MySQL's driver encodes that in hex, but always sends the text.
                wroteOrder |= text.contains(TestOrderRequest.CUSTOMER_PREFIX) || text.contains("into orders ");
                if (wroteOrder && COMMIT.matcher(text).matches()) {
                    wroteOrder = false;
                    CommitOutcome commitOutcome = awaitOutcome();
                    if (commitOutcome == CommitOutcome.CUT_BEFORE_THE_SERVER_GETS_IT) {
                        return;
                    }
                    dropReply.set(commitOutcome == CommitOutcome.CUT_BEFORE_THE_REPLY);
                }
                server.getOutputStream().write(packet);
            }
        }
    }

    private CommitOutcome awaitOutcome() {
        InterceptedCommit commit = pendingInterception.getAndSet(null);
        if (commit == null) {
            return CommitOutcome.DELIVERED;
        }
        commit.arrived = true;
        return commit.outcomeFuture.join();
    }

    private static void relayReplies(Socket server, Socket client, AtomicBoolean dropReply) throws IOException {
        byte[] buffer = new byte[1 << 16];
        for (int count = server.getInputStream().read(buffer);
                count >= 0 && !dropReply.get();
                count = server.getInputStream().read(buffer)) {
            client.getOutputStream().write(buffer, 0, count);
        }
    }

    /** A packet's header is its length in three bytes, low one first, and a sequence number. */
    private static byte[] readPacket(InputStream stream) throws IOException {
        var data = new DataInputStream(stream);
        int header = data.readInt();
        int length = Integer.reverseBytes(header) & 0xffffff;
        byte[] packet =
                ByteBuffer.allocate(HEADER_BYTES + length).putInt(header).array();
        data.readFully(packet, HEADER_BYTES, length);
        return packet;
    }

    private interface Relay {
        void run() throws IOException;
    }

    private static void runInBackground(Closeable socket, Relay relay) {
        var thread = new Thread(() -> {
            try (socket) {
                relay.run();
            } catch (IOException ignored) {
                // One peer has disconnected, and closing the socket notifies the other.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
