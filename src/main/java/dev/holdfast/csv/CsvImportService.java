package dev.holdfast.csv;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.holdfast.csv.importer.ImportExecution;
import dev.holdfast.csv.importer.ImportHandler;
import dev.holdfast.csv.importer.ImportProgressRepository;
import dev.holdfast.csv.importer.ProductImportHandlerFactory;
import dev.holdfast.csv.importer.StockImportHandlerFactory;
import dev.holdfast.csv.mapping.ColumnMapping;
import dev.holdfast.csv.mapping.MappingResolver;
import dev.holdfast.csv.parser.CsvDocument;
import dev.holdfast.csv.parser.TemporaryUploadFile;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.security.Caller;
import dev.holdfast.platform.security.Scope;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Stores an upload and runs its import within the concurrency limits. */
@Service
public class CsvImportService {
    public enum ImportType {
        STOCK,
        PRODUCTS
    }

    /** {@code location} is for the rows that name none, and {@code countedAt} and {@code skipUnknownSkus} for a stock file. */
    public record Request(
            ImportType kind,
            String key,
            Charset charset,
            boolean dryRun,
            @Nullable String location,
            @Nullable Instant countedAt,
            MappingOptions mapping,
            boolean skipUnknownSkus,
            Caller caller) {}

    /** {@code report} is null if the file is invalid, and {@code mapping} if no row of it can be a header. */
    public record Outcome(
            UUID digest,
            boolean isPreview,
            @Nullable MappingView mapping,
            @Nullable ImportReport report,
            @Nullable ApiException rejection) {}

    public record Status(ImportReport report, boolean isFinished) {}

    private interface UploadHandler<T> {
        T handleUpload(TemporaryUploadFile upload) throws IOException;
    }

    /** The fields that identify a request for idempotency. Defaults are null, so that stored digests stay valid. */
    private record ImportFingerprint(
            UUID body,
            String charset,
            @Nullable String location,
            @Nullable Instant countedAt,
            @Nullable ImportFormat format,
            @Nullable List<String> columns,
            @Nullable Boolean skipUnknownSkus) {}

    private final ConcurrencyLimiter uploadLimiter = new ConcurrencyLimiter(8, "Too many files are being imported.");
    private final ConcurrencyLimiter executionLimiter = new ConcurrencyLimiter(2, "Too many files are being imported.");
    private final LoadingCache<UUID, ConcurrencyLimiter> limitersByKey =
            Caffeine.newBuilder().weakValues().build(key -> new ConcurrencyLimiter(1, "This import is still running."));
    private final ImportProgressRepository progressRepository;

    private final StockImportHandlerFactory stockHandlers;
    private final ProductImportHandlerFactory productHandlers;
    private final LocationService locations;

    CsvImportService(
            ImportProgressRepository progressRepository,
            StockImportHandlerFactory stockHandlers,
            ProductImportHandlerFactory productHandlers,
            LocationService locations) {
        this.locations = locations;
        this.progressRepository = progressRepository;
        this.stockHandlers = stockHandlers;
        this.productHandlers = productHandlers;
    }

    /** What the import with this key has committed so far, on any instance. */
    public Optional<Status> findStatus(String key) {
        return progressRepository
                .findProgress(IdempotencyKey.hashAdminKey(key))
                .map(progress -> new Status(progress.report(), progress.isFinished()));
    }

    public ImportReport importFile(Request request, InputStream body) throws IOException {
        return receiveUpload(request, body, upload -> runImport(request, upload, request.dryRun()));
    }

    /** Commits only a file that has {@code previewedDigest}. It previews any other, so unseen content is never imported. */
    public Outcome importPreviewedFile(Request request, @Nullable String previewedDigest, InputStream body)
            throws IOException {
        return receiveUpload(request, body, upload -> {
            boolean isPreview =
                    request.dryRun() || !upload.getDigest().toString().equals(previewedDigest);
            MappingView mapping = null;
            try {
                mapping = new MappingResolver(request.kind(), request.mapping())
                        .describeMapping(upload)
                        .orElse(null);
                return new Outcome(upload.getDigest(), isPreview, mapping, runImport(request, upload, isPreview), null);
            } catch (ApiException rejection) {
                if (rejection.getCode() != ErrorCode.INVALID_FILE) {
                    throw rejection;
                }
                return new Outcome(upload.getDigest(), isPreview, mapping, null, rejection);
            }
        });
    }

    private <T> T receiveUpload(Request request, InputStream body, UploadHandler<T> handler) throws IOException {
        request.caller()
                .requireScope(
                        request.kind() == ImportType.STOCK ? Scope.STOCK_WRITE : Scope.CATALOG_WRITE, "This import");
        return uploadLimiter.callWithPermit(() -> {
            try (TemporaryUploadFile upload = new TemporaryUploadFile(request.charset())) {
                upload.copyFrom(body);
                return handler.handleUpload(upload);
            }
        });
    }

    private ImportReport runImport(Request request, TemporaryUploadFile upload, boolean isPreview) throws IOException {
        MappingOptions mapping = request.mapping();
        IdempotencyKey key = IdempotencyKey.ofAdmin(
                request.key(),
                "import " + request.kind(),
                new ImportFingerprint(
                        upload.getDigest(),
                        request.charset().name(),
                        request.location(),
                        request.countedAt(),
                        mapping.format(),
                        mapping.columns().isEmpty() ? null : mapping.columns(),
                        request.skipUnknownSkus() ? true : null));
        return isPreview
                ? executionLimiter.callWithPermit(
                        () -> createExecution(request, upload, key).preview())
                : limitersByKey.get(key.keyHash()).callWithPermit(() -> commitImport(request, upload, key));
    }

    private ImportReport commitImport(Request request, TemporaryUploadFile upload, IdempotencyKey key)
            throws IOException {
        Optional<ImportProgressRepository.Progress> finished =
                progressRepository.findProgress(key).filter(ImportProgressRepository.Progress::isFinished);
        return finished.isPresent()
                ? finished.get().report()
                : executionLimiter.callWithPermit(
                        () -> createExecution(request, upload, key).commit());
    }

    private ImportExecution<?> createExecution(Request request, TemporaryUploadFile upload, IdempotencyKey key)
            throws IOException {
        var resolver = new MappingResolver(request.kind(), request.mapping());
        CsvDocument document = resolver.openDocument(upload);
        ColumnMapping mapping = resolver.resolveMapping(document.getHeader());
        mapping.validateHeader();
        ImportHandler<?> handler = request.kind() == ImportType.STOCK
                ? stockHandlers.createHandler(mapping, request)
                : productHandlers.createHandler(document, mapping, request);
        return new ImportExecution<>(
                document,
                mapping,
                handler,
                progressRepository,
                key,
                locations.listLocations().size());
    }
}
