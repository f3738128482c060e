package dev.holdfast.csv.parser;

import static java.util.Objects.requireNonNull;

import dev.holdfast.csv.RowError;
import dev.holdfast.platform.RequestLimits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A parsed upload. Its header determines the separator. */
public final class CsvDocument {
    public static final int MAX_HEADER_ROW = 100;

    private final TemporaryUploadFile upload;
    private final char separator;
    private final CsvHeader header;

    private CsvDocument(TemporaryUploadFile upload, char separator, CsvHeader header) {
        this.upload = upload;
        this.separator = separator;
        this.header = header;
    }

    /** The header is the first row of several cells that satisfies {@code isHeader}. */
    public static Optional<CsvDocument> open(TemporaryUploadFile upload, Predicate<CsvHeader> isHeader)
            throws IOException {
        List<CsvDocument> candidates = new ArrayList<>();
        for (char separator : new char[] {',', ';', '\t', '|'}) {
            findHeader(new CsvRecordReader(upload, separator), isHeader)
                    .ifPresent(header -> candidates.add(new CsvDocument(upload, separator, header)));
        }
        return candidates.stream()
                .min(Comparator.<CsvDocument>comparingInt(document -> document.header.getRowNumber())
                        .thenComparingInt(document -> -document.header.getColumnCount()));
    }

    private static Optional<CsvHeader> findHeader(CsvRecordReader records, Predicate<CsvHeader> isHeader)
            throws IOException {
        try {
            for (List<String> cells = records.readRecord();
                    cells != null && records.getRecordNumber() <= MAX_HEADER_ROW;
                    cells = records.readRecord()) {
                CsvHeader header = new CsvHeader(records.getRecordNumber(), cells);
                if (cells.size() > 1 && isHeader.test(header)) {
                    return Optional.of(header);
                }
            }
            return Optional.empty();
        } catch (CsvRecordReader.MalformedCsvException wrongSeparator) {
            return Optional.empty();
        }
    }

    public CsvHeader getHeader() {
        return header;
    }

    /** Every row below the header that is not empty. */
    public void forEachRow(Consumer<CsvRow> action) throws IOException {
        CsvRecordReader records = new CsvRecordReader(upload, separator);
        int rowCount = 0;
        try {
            for (List<String> cells = records.readRecord(); cells != null; cells = records.readRecord()) {
                CsvRow row = new CsvRow(records.getRecordNumber(), cells);
                if (row.number() > header.getRowNumber() && !row.isEmptyFrom(0)) {
                    if (++rowCount > RequestLimits.MAX_CSV_ROWS) {
                        throw RowError.createException(
                                row.number(), "A file has at most " + RequestLimits.MAX_CSV_ROWS + " rows. Split it.");
                    }
                    action.accept(row);
                }
            }
        } catch (CsvRecordReader.MalformedCsvException e) {
            throw RowError.createException(records.getRecordNumber(), requireNonNull(e.getMessage()));
        }
    }
}
