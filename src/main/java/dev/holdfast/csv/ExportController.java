package dev.holdfast.csv;

import io.swagger.v3.oas.annotations.headers.Header;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1/admin/exports", produces = "text/csv")
@Tag(name = "Spreadsheets")
@ApiResponse(
        responseCode = "200",
        description = "A CSV file in UTF-8, with a byte order mark",
        headers =
                @Header(
                        name = HttpHeaders.CONTENT_DISPOSITION,
                        required = true,
                        description = "The file name.",
                        schema = @Schema(type = "string")),
        content = @Content(mediaType = "text/csv", schema = @Schema(type = "string", format = "binary")))
class ExportController {

    private final CsvExportService exports;

    ExportController(CsvExportService exports) {
        this.exports = exports;
    }

    @GetMapping("/stock")
    void exportStock(HttpServletResponse response) throws IOException {
        exports.writeExport(CsvExportService.ExportType.STOCK, CsvExportService.TimeRange.UNBOUNDED, response);
    }

    @GetMapping("/products")
    void exportProducts(HttpServletResponse response) throws IOException {
        exports.writeExport(CsvExportService.ExportType.PRODUCTS, CsvExportService.TimeRange.UNBOUNDED, response);
    }

    @GetMapping("/ledger")
    void exportLedger(@ParameterObject CsvExportService.TimeRange period, HttpServletResponse response)
            throws IOException {
        exports.writeExport(CsvExportService.ExportType.LEDGER, period, response);
    }

    @GetMapping("/orders")
    void exportOrders(@ParameterObject CsvExportService.TimeRange period, HttpServletResponse response)
            throws IOException {
        exports.writeExport(CsvExportService.ExportType.ORDERS, period, response);
    }

    @GetMapping("/refunds")
    void exportRefunds(@ParameterObject CsvExportService.TimeRange period, HttpServletResponse response)
            throws IOException {
        exports.writeExport(CsvExportService.ExportType.REFUNDS, period, response);
    }

    @GetMapping("/payments")
    void exportPayments(@ParameterObject CsvExportService.TimeRange period, HttpServletResponse response)
            throws IOException {
        exports.writeExport(CsvExportService.ExportType.PAYMENTS, period, response);
    }

    @GetMapping("/shipments")
    void exportShipments(@ParameterObject CsvExportService.TimeRange period, HttpServletResponse response)
            throws IOException {
        exports.writeExport(CsvExportService.ExportType.SHIPMENTS, period, response);
    }

    @GetMapping("/incoming-stock")
    void exportIncomingStock(HttpServletResponse response) throws IOException {
        exports.writeExport(CsvExportService.ExportType.INCOMING_STOCK, CsvExportService.TimeRange.UNBOUNDED, response);
    }

    @GetMapping("/stock-valuation")
    void exportStockValuation(@RequestParam @Nullable Instant at, HttpServletResponse response) throws IOException {
        exports.writeExport(
                CsvExportService.ExportType.STOCK_VALUATION, new CsvExportService.TimeRange(null, at), response);
    }
}
