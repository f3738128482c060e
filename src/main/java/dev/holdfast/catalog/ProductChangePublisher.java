package dev.holdfast.catalog;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.holdfast.audit.AuditAction;
import dev.holdfast.audit.AuditLog;
import dev.holdfast.audit.AuditedChange;
import dev.holdfast.catalog.search.SearchIndexRepository;
import dev.holdfast.catalog.search.SearchTextNormalizer;
import dev.holdfast.event.Event;
import dev.holdfast.event.EventType;
import dev.holdfast.event.OutboxRepository;
import dev.holdfast.platform.openapi.AbsentInStoredEvents;
import dev.holdfast.platform.openapi.EventData;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionPhase;
import org.springframework.transaction.event.TransactionalEventListener;

/** Does what follows every write of products, whether by the API or by an import. */
@Component
class ProductChangePublisher {
    /** The {@code data} of {@code product.changed}. */
    @EventData("product.changed")
    record ProductChangedPayload(
            long productId,
            String sku,
            boolean discontinued,
            @AbsentInStoredEvents boolean draft) {}

    private record AuditedProduct(@JsonUnwrapped ProductDetails details, boolean discontinued) {
        static AuditedProduct of(VersionedProduct product) {
            return new AuditedProduct(product.details(), product.discontinued());
        }
    }

    private final BundleRepository bundles;
    private final OutboxRepository outbox;
    private final ApplicationEventPublisher listeners;
    private final AuditLog audit;
    private final SearchIndexRepository searchIndex;

    ProductChangePublisher(
            BundleRepository bundles,
            OutboxRepository outbox,
            ApplicationEventPublisher listeners,
            AuditLog audit,
            SearchIndexRepository searchIndex) {
        this.searchIndex = searchIndex;
        this.audit = audit;
        this.bundles = bundles;
        this.outbox = outbox;
        this.listeners = listeners;
    }

    void publishChanges(List<ProductsChangedEvent.Change> changes) {
        List<Event> events = new ArrayList<>();
        for (ProductsChangedEvent.Change change : changes) {
            VersionedProduct product = change.after();
            ProductDetails details = product.details();
            if (!details.components()
                    .equals(
                            change.before() == null
                                    ? List.of()
                                    : change.before().details().components())) {
                bundles.replaceComponents(product.id(), details.components());
            }
            events.add(new Event(
                    EventType.PRODUCT_CHANGED,
                    String.valueOf(product.id()),
                    new ProductChangedPayload(product.id(), details.sku(), product.discontinued(), details.draft())));
        }
        outbox.publishEvents(events);
        audit.recordChanges(changes.stream()
                .map(change -> new AuditedChange(
                        change.before() == null ? AuditAction.PRODUCT_CREATED : AuditAction.PRODUCT_UPDATED,
                        change.after().id(),
                        change.before() == null ? null : AuditedProduct.of(change.before()),
                        AuditedProduct.of(change.after())))
                .toList());
        listeners.publishEvent(new ProductsChangedEvent(changes));
    }

    /** Last in the transaction, because all new products share one signature row, whose lock is held until the commit. */
    @TransactionalEventListener(phase = TransactionPhase.BEFORE_COMMIT)
    void indexSearchTexts(ProductsChangedEvent event) {
        searchIndex.addProducts(event.changes().stream()
                .filter(ProductChangePublisher::changesSearchText)
                .map(ProductsChangedEvent.Change::after)
                .collect(toMap(
                        VersionedProduct::id,
                        product -> SearchTextNormalizer.createSearchText(
                                product.details().sku(),
                                product.details().name(),
                                product.details().barcode()))));
    }

    private static boolean changesSearchText(ProductsChangedEvent.Change change) {
        ProductDetails after = change.after().details();
        ProductDetails before = change.before() == null ? null : change.before().details();
        return before == null
                || !before.sku().equals(after.sku())
                || !before.name().equals(after.name())
                || !Objects.equals(before.barcode(), after.barcode());
    }
}
