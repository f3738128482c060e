package dev.holdfast.console;

import dev.holdfast.console.web.FormParameters;
import dev.holdfast.csv.CsvExportService;
import dev.holdfast.csv.CsvImportService;
import dev.holdfast.csv.ImportFormat;
import dev.holdfast.csv.MappingOptions;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.platform.OperationName;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseBody;

/** The browser sends the file twice, to preview and to commit, so no instance has to keep it in between. */
@Controller
@RequestMapping("/console/spreadsheets")
@OperationName("SpreadsheetsPage")
class CsvPageController {
    record Progress(int rows, boolean finished) {}

    private final CsvImportService imports;
    private final CsvExportService exports;
    private final LocationService locations;

    CsvPageController(CsvImportService imports, CsvExportService exports, LocationService locations) {
        this.imports = imports;
        this.exports = exports;
        this.locations = locations;
    }

    @GetMapping
    String show(Model model) {
        model.addAttribute("locations", locations.listLocations());
        return "spreadsheets";
    }

    @PostMapping(path = "/import", consumes = "text/csv")
    String importFile(
            @RequestParam CsvImportService.ImportType kind,
            @RequestParam Charset charset,
            @RequestParam @Nullable ImportFormat format,
            FormParameters form,
            InputStream file,
            Model model)
            throws IOException {
        String previewedDigest = form.getOptionalText("digest");
        boolean isStock = kind == CsvImportService.ImportType.STOCK;
        CsvImportService.Outcome outcome = imports.importPreviewedFile(
                new CsvImportService.Request(
                        kind,
                        form.getIdempotencyKey(),
                        charset,
                        previewedDigest == null,
                        form.getOptionalText("location"),
                        isStock ? form.getOptionalTime("countedAt") : null,
                        new MappingOptions(format, form.getValues("column")),
                        isStock && form.isChecked("skipUnknownSkus"),
                        form.getCaller()),
                previewedDigest,
                file);
        model.addAttribute("preview", outcome.isPreview());
        model.addAttribute("fileChanged", previewedDigest != null && outcome.isPreview());
        model.addAttribute("digest", outcome.digest());
        model.addAttribute("mapping", outcome.mapping());
        model.addAttribute("report", outcome.report());
        if (outcome.rejection() != null) {
            model.addAllAttributes(outcome.rejection().getProperties());
        }
        return "import-report";
    }

    /** For an import whose response the browser did not receive. */
    @GetMapping("/report")
    String showReport(FormParameters form, Model model) {
        model.addAttribute("preview", false);
        imports.findStatus(form.getIdempotencyKey())
                .filter(CsvImportService.Status::isFinished)
                .ifPresent(status -> model.addAttribute("report", status.report()));
        return "import-report";
    }

    @GetMapping("/progress")
    @ResponseBody
    Progress progress(FormParameters form) {
        return imports.findStatus(form.getIdempotencyKey())
                .map(status -> new Progress(status.report().counts().rows(), status.isFinished()))
                .orElse(new Progress(0, false));
    }

    @GetMapping("/export")
    void export(@RequestParam CsvExportService.ExportType kind, FormParameters form, HttpServletResponse response)
            throws IOException {
        exports.writeExport(
                kind,
                new CsvExportService.TimeRange(form.getOptionalTime("from"), form.getOptionalTime("to")),
                response);
    }
}
