package dev.holdfast.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1/admin/imports", consumes = "text/csv", produces = APPLICATION_JSON_VALUE)
@Tag(name = "Spreadsheets")
class ImportController {
    record Options(
            @Nullable Boolean dryRun,
            @Nullable String location,
            @Nullable ImportFormat format,
            @Nullable List<String> column) {
        Options {
            RequestValidation.requireOptionalText("location", location, RequestLimits.MAX_LOCATION_CHARS);
        }
    }

    private final CsvImportService imports;

    ImportController(CsvImportService imports) {
        this.imports = imports;
    }

    @PostMapping("/stock")
    @RequestBody(required = true, content = @Content(mediaType = "text/csv", schema = @Schema(type = "string")))
    ImportReport importStock(
            @ParameterObject Options options,
            @RequestParam @Nullable Instant countedAt,
            @RequestParam @Nullable Boolean skipUnknownSkus,
            @RequestHeader(IdempotencyKey.HEADER) String key,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest http)
            throws IOException {
        return imports.importFile(
                createRequest(
                        CsvImportService.ImportType.STOCK,
                        options,
                        countedAt,
                        Objects.equals(skipUnknownSkus, true),
                        key,
                        caller,
                        http),
                http.getInputStream());
    }

    @PostMapping("/products")
    @RequestBody(required = true, content = @Content(mediaType = "text/csv", schema = @Schema(type = "string")))
    ImportReport importProducts(
            @ParameterObject Options options,
            @RequestHeader(IdempotencyKey.HEADER) String key,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest http)
            throws IOException {
        return imports.importFile(
                createRequest(CsvImportService.ImportType.PRODUCTS, options, null, false, key, caller, http),
                http.getInputStream());
    }

    private static CsvImportService.Request createRequest(
            CsvImportService.ImportType importType,
            Options options,
            @Nullable Instant countedAt,
            boolean skipUnknownSkus,
            String key,
            Caller caller,
            HttpServletRequest http) {
        Charset charset = MediaType.parseMediaType(http.getContentType()).getCharset();
        // Binding splits a single value at its commas, which a title may contain.
        List<String> columns = options.column() == null ? List.of() : List.of(http.getParameterValues("column"));
        return new CsvImportService.Request(
                importType,
                key,
                requireNonNullElse(charset, UTF_8),
                Objects.equals(options.dryRun(), true),
                options.location(),
                countedAt,
                new MappingOptions(options.format(), columns),
                skipUnknownSkus,
                caller);
    }
}
