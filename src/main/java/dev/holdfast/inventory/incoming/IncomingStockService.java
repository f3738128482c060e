package dev.holdfast.inventory.incoming;

import static java.util.Objects.requireNonNull;

import dev.holdfast.audit.AuditAction;
import dev.holdfast.audit.AuditLog;
import dev.holdfast.audit.AuditedChange;
import dev.holdfast.event.Event;
import dev.holdfast.event.EventType;
import dev.holdfast.event.OutboxRepository;
import dev.holdfast.inventory.StockChangeExecutor;
import dev.holdfast.inventory.StockMovementRequest;
import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.ledger.LedgerEntryType;
import dev.holdfast.ledger.MovementSource;
import dev.holdfast.platform.ExpectedVersion;
import dev.holdfast.platform.RequestLimits;
import dev.holdfast.platform.UuidV7Generator;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.error.RequestValidation;
import dev.holdfast.platform.idempotency.IdempotencyKey;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

@Service
public class IncomingStockService {
    public record Filter(@Nullable Long productId, @Nullable String location, IncomingStock.@Nullable Status status) {}

    private final StockChangeExecutor executor;
    private final IncomingStockRepository repository;
    private final LocationService locations;
    private final OutboxRepository outbox;
    private final Clock clock;
    private final AuditLog audit;

    IncomingStockService(
            StockChangeExecutor executor,
            IncomingStockRepository repository,
            LocationService locations,
            OutboxRepository outbox,
            Clock clock,
            AuditLog audit) {
        this.audit = audit;
        this.executor = executor;
        this.repository = repository;
        this.locations = locations;
        this.outbox = outbox;
        this.clock = clock;
    }

    /** Oldest first. */
    public CursorPage<IncomingStock> listIncomingStock(Filter filter, CursorPageRequest paging) {
        var resolved = new Filter(filter.productId(), locations.resolveCode(filter.location()), filter.status());
        return paging.toPage(
                repository.findAll(resolved, paging.parseCursor(UUID::fromString), paging.getFetchSize()),
                IncomingStock::id);
    }

    public long countLateDeliveries() {
        return repository.countOpenExpectedBefore(clock.instant());
    }

    public IncomingStock getIncomingStock(UUID id) {
        return repository.findById(id).orElseThrow(() -> ApiException.notFound("incoming stock", id));
    }

    public IncomingStock createIncomingStock(CreateIncomingStockRequest request, String key, String actor) {
        return executor.executeOnce(
                AuditAction.STOCK_TRANSFERRED,
                request.productId(),
                request.sku(),
                IdempotencyKey.ofAdmin(key, "incoming stock", request),
                IncomingStock.class,
                (stock, product) -> {
                    String location = stock.resolveLocation(request.location()).code();
                    String fromLocation = request.fromLocation() == null
                            ? null
                            : stock.resolveLocation(request.fromLocation()).code();
                    if (location.equals(fromLocation)) {
                        throw ApiException.invalid(
                                "fromLocation", "must differ from the location that receives the units");
                    }
                    if (fromLocation != null) {
                        stock.moveStock(
                                product.productId(),
                                fromLocation,
                                LedgerEntryType.TRANSFER,
                                -request.quantity(),
                                new MovementSource(actor, null, "In transit to " + location));
                    }
                    stock.touchRow(product.productId(), location);
                    Instant now = clock.instant();
                    return () -> saveAuditedChange(
                            AuditAction.INCOMING_CREATED,
                            new IncomingStock(
                                    UuidV7Generator.generateId(now),
                                    product.productId(),
                                    product.sku(),
                                    location,
                                    fromLocation,
                                    request.quantity(),
                                    0,
                                    IncomingStock.Status.OPEN,
                                    request.expectedAt(),
                                    request.reference(),
                                    null,
                                    now));
                });
    }

    /** The rest will not arrive. Units in transit have already left the ledger, so they need no entry. */
    public IncomingStock closeIncomingStock(UUID id, String note) {
        RequestValidation.requireText("note", note, RequestLimits.MAX_NOTE_CHARS);
        return executor.execute(
                AuditAction.INCOMING_CLOSED, getIncomingStock(id).productId(), (stock, product) -> {
                    IncomingStock current = getIncomingStock(id);
                    requireExpectedVersion(current);
                    stock.touchRow(product.productId(), current.location());
                    return () -> current.status() == IncomingStock.Status.CLOSED
                            ? current
                            : saveAuditedChange(AuditAction.INCOMING_CLOSED, current.close(note));
                });
    }

    /** Returns the receipt's incoming stock as it is afterwards. Call it with the product's stock loaded, and then {@link #saveChange}. */
    public IncomingStock applyReceipt(StockMovementRequest.Receipt receipt, long productId) {
        IncomingStock incoming = repository
                .findById(requireNonNull(receipt.incomingId()))
                .filter(found -> found.productId() == productId)
                .orElseThrow(() -> ErrorCode.UNKNOWN_INCOMING_STOCK.createFieldException(
                        "incomingId", "belongs to no incoming stock of this product"));
        requireExpectedVersion(incoming);
        if (receipt.location() != null && !incoming.location().equals(locations.resolveCode(receipt.location()))) {
            throw ApiException.invalid("location", "must be " + incoming.location() + ", where the units are expected");
        }
        if (receipt.unitCost() != null && incoming.fromLocation() != null) {
            throw ApiException.invalid("unitCost", "must be absent for a transfer, whose units keep their cost");
        }
        return incoming.receive(receipt.quantity());
    }

    public IncomingStock saveChange(IncomingStock incoming) {
        repository.save(incoming);
        outbox.publishEvents(
                List.of(new Event(EventType.INCOMING_CHANGED, String.valueOf(incoming.productId()), incoming)));
        return incoming;
    }

    /** The entry is on the product, so it has the whole record and not only what changed. */
    private IncomingStock saveAuditedChange(AuditAction action, IncomingStock incoming) {
        audit.recordChange(new AuditedChange(action, incoming.productId(), null, incoming));
        return saveChange(incoming);
    }

    private static void requireExpectedVersion(IncomingStock incoming) {
        ExpectedVersion.getCurrent()
                .requireMatch(
                        incoming,
                        "The delivery is now %s, with %d of %d units received"
                                .formatted(
                                        incoming.status().name().toLowerCase(Locale.ROOT),
                                        incoming.received(),
                                        incoming.quantity()));
    }
}
