package dev.holdfast.console.overview;

import dev.holdfast.event.webhook.WebhookService;
import dev.holdfast.event.webhook.WebhookView;
import dev.holdfast.inventory.StockQueryService;
import dev.holdfast.inventory.incoming.IncomingStockService;
import dev.holdfast.order.query.OrderQueryService;
import dev.holdfast.platform.web.CursorPageRequest;
import dev.holdfast.product.ProductQueryService;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Counts what is waiting for staff. */
@Component
class TaskCounter {
    private static final CursorPageRequest FIRST_ITEM = new CursorPageRequest(1L, null);

    record TaskCounts(long paidOrderCount, long shortfallCount, long lateDeliveryCount, long failingWebhookCount) {}

    record SetupProgress(boolean hasProducts, boolean hasStock) {}

    private final OrderQueryService orders;
    private final StockQueryService levels;
    private final ProductQueryService products;
    private final IncomingStockService incoming;
    private final WebhookService webhooks;

    TaskCounter(
            OrderQueryService orders,
            StockQueryService levels,
            ProductQueryService products,
            IncomingStockService incoming,
            WebhookService webhooks) {
        this.orders = orders;
        this.levels = levels;
        this.products = products;
        this.incoming = incoming;
        this.webhooks = webhooks;
    }

    TaskCounts countTasks() {
        return new TaskCounts(
                orders.countPaidOrders(),
                levels.countShortfalls(),
                incoming.countLateDeliveries(),
                webhooks.listWebhooks(new CursorPageRequest(null, null)).items().stream()
                        .filter(webhook ->
                                webhook.status() != WebhookView.Status.ACTIVE || webhook.failedDeliveryCount() > 0)
                        .count());
    }

    /** Null once the shop has an order. */
    @Nullable
    SetupProgress findSetupProgress() {
        return orders.listOrders(OrderQueryService.Filter.ofTimeRange(null, null), FIRST_ITEM)
                        .items()
                        .isEmpty()
                ? new SetupProgress(hasProduct(null), hasProduct(true))
                : null;
    }

    private boolean hasProduct(@Nullable Boolean inStock) {
        return !products.listProducts(
                        new ProductQueryService.Filter(null, null, null, null, inStock), false, null, FIRST_ITEM)
                .items()
                .isEmpty();
    }
}
