package dev.holdfast.event.webhook;

import dev.holdfast.audit.AuditAction;
import dev.holdfast.audit.AuditLog;
import dev.holdfast.audit.AuditedChange;
import dev.holdfast.event.delivery.Delivery;
import dev.holdfast.event.delivery.DeliveryRepository;
import dev.holdfast.event.delivery.Subscription;
import dev.holdfast.event.delivery.SubscriptionRepository;
import dev.holdfast.event.feed.EventFeedRepository;
import dev.holdfast.event.feed.EventId;
import dev.holdfast.event.feed.FeedBounds;
import dev.holdfast.event.feed.OutboxSequencer;
import dev.holdfast.platform.UuidV7Generator;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.error.ErrorCode;
import dev.holdfast.platform.idempotency.IdempotentExecutor;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The actions of staff on webhooks and their failed deliveries. */
@Service
public class WebhookService {
    /** Each can occupy a thread, and a connection for each concurrent call. */
    static final int MAX_WEBHOOK_COUNT = 32;

    private static final Duration SECRET_OVERLAP = Duration.ofHours(24);

    private final WebhookRepository repository;
    private final SubscriptionRepository subscriptions;
    private final DeliveryRepository deliveries;
    private final EventFeedRepository feed;
    private final WebhookAddressValidator addressValidator;
    private final OutboxSequencer sequencer;
    private final IdempotentExecutor idempotency;
    private final Clock clock;
    private final AuditLog audit;

    WebhookService(
            WebhookRepository repository,
            SubscriptionRepository subscriptions,
            DeliveryRepository deliveries,
            EventFeedRepository feed,
            WebhookAddressValidator addressValidator,
            OutboxSequencer sequencer,
            IdempotentExecutor idempotency,
            Clock clock,
            AuditLog audit) {
        this.audit = audit;
        this.repository = repository;
        this.subscriptions = subscriptions;
        this.deliveries = deliveries;
        this.feed = feed;
        this.addressValidator = addressValidator;
        this.sequencer = sequencer;
        this.idempotency = idempotency;
        this.clock = clock;
    }

    /** It gets the events that enter the feed from now on. */
    public WebhookView registerWebhook(CreateWebhookRequest webhook, @Nullable String idempotencyKey) {
        addressValidator.validateUrl(webhook.url());
        // Otherwise it would also get what happened just before.
        sequencer.sequenceCommittedEvents();
        return idempotency.executeOnce(
                idempotencyKey,
                "webhook",
                webhook,
                WebhookView.class,
                () -> insertWebhook(webhook.url(), webhook.types()));
    }

    private WebhookView insertWebhook(String url, @Nullable List<String> types) {
        FeedBounds bounds = feed.lockBounds();
        if (repository.findAfter(null, MAX_WEBHOOK_COUNT).size() == MAX_WEBHOOK_COUNT) {
            throw ApiException.invalid(
                    "url", "cannot be added until one of the " + MAX_WEBHOOK_COUNT + " webhooks is deleted");
        }
        Instant now = clock.instant();
        Webhook webhook =
                new Webhook(UuidV7Generator.generateId(now), url, types, WebhookSigningKey.generate(), null, now);
        subscriptions.insertIfAbsent(webhook.id(), WebhookChannel.NAME, bounds.lastPosition());
        repository.insert(webhook);
        return recordChange(
                AuditAction.WEBHOOK_CREATED,
                null,
                createView(
                        webhook, getSubscription(webhook.id()), webhook.secret().encodeSecret()));
    }

    public WebhookView getWebhook(UUID id) {
        return repository.findById(id).flatMap(this::findView).orElseThrow(() -> ApiException.notFound("webhook", id));
    }

    public CursorPage<WebhookView> listWebhooks(CursorPageRequest paging) {
        return paging.toPage(
                        repository.findAfter(paging.parseCursor(UUID::fromString), paging.getFetchSize()), Webhook::id)
                .mapItems(webhooks -> webhooks.stream()
                        .map(this::findView)
                        .flatMap(Optional::stream)
                        .toList());
    }

    /** Ends a disabling and every backoff. Skips pruned events only if {@code skipPruned} is set. */
    @Transactional
    public WebhookView enableWebhook(UUID id, boolean skipPruned) {
        long prunedThrough = feed.lockBounds().prunedThrough();
        long prunedCount = Math.max(0, prunedThrough - getSubscription(id).deliveredThrough())
                + deliveries.countPending(id, prunedThrough);
        if (prunedCount > 0 && !skipPruned) {
            throw ErrorCode.CURSOR_EXPIRED.createException(prunedCount
                    + " events were pruned while this webhook was disabled. Set skipPruned to go on without them.");
        }
        WebhookView before = getWebhook(id);
        subscriptions.requestReload(id);
        subscriptions.resetFailures(id, prunedThrough);
        deliveries.deleteThrough(id, prunedThrough);
        deliveries.endBackoffs(id, clock.instant());
        return recordChange(AuditAction.WEBHOOK_ENABLED, before, getWebhook(id));
    }

    /** The replaced secret also signs for {@link #SECRET_OVERLAP}, or until the next rotation. */
    public WebhookView rotateSecret(UUID id, @Nullable String idempotencyKey) {
        return idempotency.executeOnce(
                idempotencyKey,
                "rotation",
                id,
                WebhookView.class,
                () -> recordChange(AuditAction.SECRET_ROTATED, getWebhook(id), replaceSecret(id)));
    }

    private WebhookView replaceSecret(UUID id) {
        WebhookSigningKey secret = WebhookSigningKey.generate();
        repository.rotateSecret(id, secret, clock.instant().plus(SECRET_OVERLAP));
        Webhook webhook = repository.findById(id).orElseThrow(() -> ApiException.notFound("webhook", id));
        return createView(webhook, getSubscription(id), secret.encodeSecret());
    }

    /** Newest first. */
    public CursorPage<FailedDeliveryView> listFailedDeliveries(UUID id, CursorPageRequest paging) {
        List<Delivery> failed = deliveries.findFailedBefore(
                getSubscription(id).id(), paging.parseCursor(Long::valueOf), paging.getFetchSize());
        return paging.toPage(failed, Delivery::position)
                .mapItems(items -> items.stream().map(FailedDeliveryView::of).toList());
    }

    /** Schedules one more attempt. The delivery stays among the failed ones until an attempt succeeds. */
    @Transactional
    public FailedDeliveryView retryFailedDelivery(UUID id, String eventId) {
        subscriptions.requestReload(getSubscription(id).id());
        deliveries.schedule(id, getFailedDelivery(id, eventId).position(), clock.instant());
        audit.recordChange(new AuditedChange(AuditAction.DELIVERY_RETRIED, id, Map.of(), Map.of("eventId", eventId)));
        return FailedDeliveryView.of(getFailedDelivery(id, eventId));
    }

    @Transactional
    public void deleteWebhook(UUID id) {
        WebhookView before = getWebhook(id);
        subscriptions.deleteById(id);
        audit.recordChange(new AuditedChange(AuditAction.WEBHOOK_DELETED, id, AuditedWebhook.of(before), null));
    }

    private WebhookView recordChange(AuditAction action, @Nullable WebhookView before, WebhookView after) {
        audit.recordChange(new AuditedChange(
                action, after.id(), before == null ? null : AuditedWebhook.of(before), AuditedWebhook.of(after)));
        return after;
    }

    private Optional<WebhookView> findView(Webhook webhook) {
        return subscriptions.findById(webhook.id()).map(state -> createView(webhook, state, null));
    }

    private WebhookView createView(Webhook webhook, Subscription state, @Nullable String secret) {
        long backlog = feed.getBounds().lastPosition()
                - state.deliveredThrough()
                + deliveries.countPending(webhook.id(), state.deliveredThrough());
        return WebhookView.of(webhook, state, backlog, deliveries.countFailed(webhook.id()), secret, clock.instant());
    }

    private Delivery getFailedDelivery(UUID id, String eventId) {
        return EventId.parse(eventId)
                .flatMap(parsed -> deliveries.findFailed(id, parsed.position()))
                .filter(delivery -> delivery.eventId().equals(eventId))
                .orElseThrow(() -> ApiException.notFound("failed delivery", eventId));
    }

    private Subscription getSubscription(UUID id) {
        return subscriptions
                .findById(id)
                .filter(state -> state.channel().equals(WebhookChannel.NAME))
                .orElseThrow(() -> ApiException.notFound("webhook", id));
    }
}
