package dev.holdfast.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.holdfast.support.ApiResponse;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpHeaders;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.util.StringUtils;

/**
 * A request that goes out byte for byte, a character each, since an HTTP client would reject or normalize an invalid
 * one.
 */
record RawHttpRequest(String method, String path, Map<String, String> query, Map<String, String> headers, String body) {

    RawHttpRequest path(String other) {
        return new RawHttpRequest(method, other, query, headers, body);
    }

    RawHttpRequest query(String name, String value) {
        return new RawHttpRequest(method, path, copyWithEntry(query, name, value), headers, body);
    }

    /** A null value leaves the header out. */
    RawHttpRequest header(String name, String value) {
        return new RawHttpRequest(method, path, query, copyWithEntry(headers, name, value), body);
    }

    RawHttpRequest body(String other) {
        return new RawHttpRequest(
                method, path, query, copyWithEntry(headers, "Content-Length", "" + other.length()), other);
    }

    RawHttpRequest chunks(String chunkedBody) {
        return body(chunkedBody).header("Content-Length", null).header("Transfer-Encoding", "chunked");
    }

    /** Reads the body of an error response only, since a successful export may stream for long. */
    ApiResponse send(int port) throws IOException {
        String line = method + " " + path + (query.isEmpty() ? "" : "?" + joinPairs(query, "=", "&"));
        String request = line + " HTTP/1.1\r\n" + joinPairs(headers, ": ", "\r\n") + "\r\n\r\n" + body;
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
            int status = Integer.parseInt(in.readLine().split(" ", -1)[1]);
            var received = new HashMap<String, List<String>>();
            for (String header = in.readLine(); !header.isEmpty(); header = in.readLine()) {
                String[] parts = header.split(":", 2);
                received.put(parts[0], List.of(parts[1]));
            }
            var head = HttpHeaders.of(received, (name, value) -> true);
            String content = status < 400 && head.firstValue("Content-Length").isEmpty() ? "" : readBody(in, head);
            return new ApiResponse(
                    StringUtils.truncate(line, 150), status, head, new String(content.getBytes(ISO_8859_1), UTF_8));
        }
    }

    private static String readBody(BufferedReader in, HttpHeaders head) throws IOException {
        if (head.firstValue("Transfer-Encoding").isEmpty()) {
            return readCharacters(
                    in, (int) head.firstValueAsLong("Content-Length").orElse(0));
        }
        var content = new StringBuilder();
        for (int size; (size = Integer.parseInt(in.readLine(), 16)) > 0; in.readLine()) {
            content.append(readCharacters(in, size));
        }
        return content.toString();
    }

    private static String readCharacters(BufferedReader in, int count) throws IOException {
        var content = new char[count];
        for (int i = 0; i < count; i++) {
            content[i] = (char) in.read();
        }
        return new String(content);
    }

    private static String joinPairs(Map<String, String> pairs, String keyValueSeparator, String pairSeparator) {
        return pairs.entrySet().stream()
                .map(pair -> pair.getKey() + keyValueSeparator + pair.getValue())
                .collect(joining(pairSeparator));
    }

    private static Map<String, String> copyWithEntry(Map<String, String> pairs, String name, String value) {
        var changed = new HashMap<>(pairs);
        changed.compute(name, (key, old) -> value);
        return changed;
    }
}
