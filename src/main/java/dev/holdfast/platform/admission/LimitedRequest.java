package dev.holdfast.platform.admission;

import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;

/** Limits the size and the duration of a request's body. It counts while reading, since a chunked body has no length. */
final class LimitedRequest extends HttpServletRequestWrapper {
    /** A body may take this long, plus a second for each {@link #MIN_BYTES_PER_SECOND} that it has sent. */
    private static final Duration BODY_TIMEOUT = Duration.ofSeconds(10);

    private static final int MIN_BYTES_PER_SECOND = 10_000;

    interface BufferListener {
        void onBuffered(int addedBytes, long bodyBytes);
    }

    private final int maxBytes;
    private long readBytes;
    private long blockedNanos;
    private @Nullable BufferListener listener;
    private byte @Nullable [] bufferedBody;

    LimitedRequest(HttpServletRequest request, int maxBytes) {
        super(request);
        this.maxBytes = maxBytes;
        requireWithinLimit(request.getContentLengthLong());
    }

    void bufferBody(BufferListener bufferListener) {
        listener = bufferListener;
        int length = getContentLength();
        try {
            bufferedBody = getInputStream().readNBytes(length < 0 ? Integer.MAX_VALUE : length);
        } catch (IOException e) {
            throw NestedExceptionUtils.getMostSpecificCause(e) instanceof SocketTimeoutException
                    ? createTimeout()
                    : ApiException.invalid("body", "ended early, or has a malformed chunk");
        }
    }

    long getBufferedByteCount() {
        return listener == null ? 0 : readBytes;
    }

    @Override
    public ServletInputStream getInputStream() throws IOException {
        InputStream source = bufferedBody == null ? super.getInputStream() : new ByteArrayInputStream(bufferedBody);
        boolean isFromClient = bufferedBody == null;
        return new ServletInputStream() {
            private boolean isFinished;

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = isFromClient
                        ? readFromClient(source, buffer, offset, length)
                        : source.read(buffer, offset, length);
                isFinished = count < 0;
                return count;
            }

            @Override
            public int read() throws IOException {
                byte[] single = new byte[1];
                return read(single, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(single[0]);
            }

            @Override
            public boolean isFinished() {
                return isFinished;
            }

            @Override
            public boolean isReady() {
                return true;
            }

            @Override
            public void setReadListener(ReadListener readListener) {
                throw new IllegalStateException("The request is not asynchronous");
            }
        };
    }

    /** Only the time spent waiting for the client counts, since an upload may first wait for a permit. */
    private int readFromClient(InputStream source, byte[] buffer, int offset, int length) throws IOException {
        if (blockedNanos
                > BODY_TIMEOUT.plusSeconds(readBytes / MIN_BYTES_PER_SECOND).toNanos()) {
            throw createTimeout();
        }
        long startNanos = System.nanoTime();
        int count = source.read(buffer, offset, length);
        blockedNanos += System.nanoTime() - startNanos;
        if (count > 0) {
            readBytes += count;
            if (listener != null) {
                listener.onBuffered(count, readBytes);
            }
            requireWithinLimit(readBytes);
        }
        return count;
    }

    private void requireWithinLimit(long byteCount) {
        if (byteCount > maxBytes) {
            throw ErrorCode.TOO_LARGE.createException("The body must be at most " + (maxBytes >> 20) + " MiB.");
        }
    }

    private static ApiException createTimeout() {
        return ErrorCode.REQUEST_TIMEOUT.createException("The body must arrive within %d s, plus 1 s for each %d bytes."
                .formatted(BODY_TIMEOUT.toSeconds(), MIN_BYTES_PER_SECOND));
    }
}
