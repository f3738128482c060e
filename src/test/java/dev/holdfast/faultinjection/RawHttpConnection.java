package dev.holdfast.faultinjection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiResponse;
import dev.holdfast.support.ApplicationProcess;
import dev.holdfast.support.TestApiKeys;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** One HTTP connection on which sending an order and reading its response are separate steps, and take no thread. */
final class RawHttpConnection implements AutoCloseable {
    private final Socket socket;
    private final InputStream responseStream;

    RawHttpConnection(ApplicationProcess instance) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), instance.getPort());
        socket.setTcpNoDelay(true);
        socket.setSoTimeout((int) LatencyLimit.WAIT_TIMEOUT.toMillis());
        responseStream = new BufferedInputStream(socket.getInputStream(), 1024);
    }

    void sendOrder(TestOrderRequest purchase) throws IOException {
        byte[] body = createBody(purchase);
        sendHead(purchase, body, "");
        socket.getOutputStream().write(body);
    }

    /** Sends all but the body, and returns once the server has accepted the request. */
    void sendHeadersOnly(TestOrderRequest purchase) throws IOException {
        sendHead(purchase, createBody(purchase), "Expect: 100-continue\r\n");
        assertThat(readResponse().status()).isEqualTo(100);
    }

    void sendBody(TestOrderRequest purchase) throws IOException {
        socket.getOutputStream().write(createBody(purchase));
    }

    /** Sends one byte of the body, and returns false if the server has closed the connection. */
    boolean sendWhitespace() {
        try {
            socket.getOutputStream().write(' ');
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    boolean hasResponse() throws IOException {
        return responseStream.available() > 0;
    }

    ApiResponse readResponse() throws IOException {
        int status = Integer.parseInt(readLine().split(" ", -1)[1]);
        var fields = new HashMap<String, List<String>>();
        for (String line = readLine(); !line.isEmpty(); line = readLine()) {
            String[] field = line.split(": ", 2);
            fields.put(field[0], List.of(field[1]));
        }
        var headers = java.net.http.HttpHeaders.of(fields, (name, value) -> true);
        byte[] body = headers.firstValue("Transfer-Encoding").isPresent()
                ? readChunks()
                : responseStream.readNBytes(
                        (int) headers.firstValueAsLong("Content-Length").orElse(0));
        return new ApiResponse("POST /orders", status, headers, new String(body, UTF_8));
    }

    private static byte[] createBody(TestOrderRequest purchase) {
        return JsonMapper.shared().writeValueAsBytes(purchase.toBody());
    }

    private void sendHead(TestOrderRequest purchase, byte[] body, String moreFields) throws IOException {
        String head = """
                POST /api/v1/orders HTTP/1.1\r
                Host: localhost\r
                Authorization: Bearer %s\r
                Idempotency-Key: %s\r
                Content-Type: application/json\r
                Content-Length: %d\r
                %s\r
                """.formatted(TestApiKeys.STOREFRONT, purchase.getIdempotencyKey(), body.length, moreFields);
        socket.getOutputStream().write(head.getBytes(UTF_8));
    }

    private byte[] readChunks() throws IOException {
        var body = new ByteArrayOutputStream();
        int size;
        do {
            size = Integer.parseInt(readLine(), 16);
            body.write(responseStream.readNBytes(size));
            readLine();
        } while (size > 0);
        return body.toByteArray();
    }

    private String readLine() throws IOException {
        var line = new StringBuilder();
        for (int next = responseStream.read(); next != '\n'; next = responseStream.read()) {
            if (next < 0) {
                throw new EOFException("The connection was closed without an answer");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
