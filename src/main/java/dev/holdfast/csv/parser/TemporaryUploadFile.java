package dev.holdfast.csv.parser;

import dev.holdfast.platform.Sha256Hash;
import dev.holdfast.platform.jdbc.JdbcSupport;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** A request's body in a temporary file, since it is read more than once and may not fit in memory. */
public final class TemporaryUploadFile implements Closeable {
    private static final int BLOCK_BYTES = 1 << 16;

    private final FileChannel file;
    private final Charset charset;
    private UUID digest = Sha256Hash.of();

    /** On POSIX systems the file is unlinked when opened, so it is deleted even after a crash. */
    public TemporaryUploadFile(Charset charset) throws IOException {
        this.charset = charset;
        this.file = FileChannel.open(
                Files.createTempFile("holdfast-", ".csv"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    public void copyFrom(InputStream body) throws IOException {
        OutputStream out = Channels.newOutputStream(file);
        for (byte[] block = body.readNBytes(BLOCK_BYTES); block.length > 0; block = body.readNBytes(BLOCK_BYTES)) {
            out.write(block);
            digest = Sha256Hash.of(JdbcSupport.toBytes(digest), block);
        }
    }

    public UUID getDigest() {
        return digest;
    }

    Charset getCharset() {
        return charset;
    }

    /** Reads from offset 0; only one reader may be active. Reading fails on bytes invalid in the charset. */
    Reader openReader() throws IOException {
        return Channels.newReader(file.position(0), charset);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
