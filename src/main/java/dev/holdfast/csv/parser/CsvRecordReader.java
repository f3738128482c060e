package dev.holdfast.csv.parser;

import dev.holdfast.csv.RowError;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Reads an upload's records. An empty line is a record; a line break in a quoted cell does not end one. */
final class CsvRecordReader {
    private static final int MAX_ROW_CHARS = 1 << 20;

    /** The text is not valid CSV with this separator. */
    static final class MalformedCsvException extends RuntimeException {
        private MalformedCsvException(String message) {
            super(message, null, false, false);
        }
    }

    private final TemporaryUploadFile upload;
    private final Iterator<CSVRecord> records;
    private int charsInRow;
    private int recordNumber;

    CsvRecordReader(TemporaryUploadFile upload, char separator) throws IOException {
        this.upload = upload;
        this.records = CSVFormat.EXCEL
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setLenientEof(false)
                .setTrailingData(false)
                .get()
                .parse(new RowLengthLimitingReader(upload.openReader()))
                .iterator();
    }

    /** Returns the 1-based number of the last requested record. */
    int getRecordNumber() {
        return recordNumber;
    }

    /** Null at the end. */
    @Nullable
    List<String> readRecord() throws IOException {
        recordNumber++;
        charsInRow = 0;
        try {
            return records.hasNext() ? Arrays.asList(records.next().values()) : null;
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CharacterCodingException) {
                throw new RowError(
                                recordNumber,
                                null,
                                "From this row on, some of the file is not " + upload.getCharset()
                                        + " text. Save it as CSV UTF-8, or specify its encoding.")
                        .toException("Send it as in Content-Type: text/csv; charset=windows-1252.");
            }
            if (e.getCause() instanceof CSVException) {
                throw new MalformedCsvException(
                        "A quoted cell is not closed properly. Write a quote within it as two quotes.");
            }
            throw e.getCause();
        }
    }

    /** Skips a byte-order mark and limits the row length, so an unclosed quote cannot exhaust memory. */
    private final class RowLengthLimitingReader extends FilterReader {
        private boolean started;

        RowLengthLimitingReader(Reader text) {
            super(text);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            if (!started) {
                started = true;
                int count = super.read(buffer, offset, 1);
                if (count != 1 || buffer[offset] != CsvCellCodec.BYTE_ORDER_MARK) {
                    return count;
                }
            }
            if (charsInRow > MAX_ROW_CHARS) {
                throw new MalformedCsvException(
                        "The row has over a million characters. Look for a quote that is not closed.");
            }
            int count = super.read(buffer, offset, length);
            charsInRow += count;
            return count;
        }
    }
}
