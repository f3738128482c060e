package dev.holdfast.csv.exporter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.csv.parser.CsvCellCodec;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/** Writes an export page by page. No database connection is held while a page is sent. */
public record CsvExportWriter(
        String name, List<String> titles, Function<CursorPageRequest, CursorPage<CsvOutputRow>> pages) {
    private static final long PAGE_SIZE = 500;

    public record CsvOutputRow(List<@Nullable Object> cells) {
        public static CsvOutputRow of(@Nullable Object... cells) {
            return new CsvOutputRow(Arrays.asList(cells));
        }
    }

    static <T> CsvExportWriter of(
            String name,
            String titles,
            Function<CursorPageRequest, CursorPage<T>> pages,
            Function<T, Stream<CsvOutputRow>> toRows) {
        return new CsvExportWriter(
                name,
                titles(titles),
                paging -> pages.apply(paging)
                        .mapItems(page -> page.stream().flatMap(toRows).toList()));
    }

    public static List<String> titles(String commaSeparated) {
        return List.of(commaSeparated.split(",", -1));
    }

    /** The stream is not closed after a failure, since a truncated file would then appear complete. */
    public void writeTo(HttpServletResponse response) throws IOException {
        CursorPage<CsvOutputRow> page = pages.apply(new CursorPageRequest(PAGE_SIZE, null));
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + name + ".csv\"");
        StringBuilder text = new StringBuilder();
        // Without it Excel reads the file in the machine's legacy charset.
        text.append(CsvCellCodec.BYTE_ORDER_MARK);
        CSVPrinter printer = CSVFormat.RFC4180.print(text);
        printer.printRecord(titles);
        while (true) {
            for (CsvOutputRow row : page.items()) {
                for (Object cell : row.cells()) {
                    printer.print(cell instanceof String cellText ? CsvCellCodec.escapeCell(cellText) : cell);
                }
                printer.println();
            }
            response.getOutputStream().write(text.toString().getBytes(UTF_8));
            text.setLength(0);
            if (page.nextCursor() == null) {
                return;
            }
            page = pages.apply(new CursorPageRequest(PAGE_SIZE, page.nextCursor()));
        }
    }
}
