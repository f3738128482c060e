package dev.holdfast.platform;

import java.util.Locale;

/** A bulkhead. Each has its own connection pool and request limit, so that overload of one does not reach the others. */
public enum Workload {
    /** Single products. Concurrent reads share a query. */
    PRODUCT_READS(2, RequestLimits.MAX_CONCURRENT_REQUESTS),
    /** Lists and searches, which can scan every product. */
    CATALOG(2, 200),
    /** New orders, carts and order reads. */
    ORDERS(4, RequestLimits.MAX_CONCURRENT_REQUESTS),
    /** Payments, cancellations and holds, which complete a sale or release its stock. */
    PAYMENTS(1, RequestLimits.MAX_CONCURRENT_REQUESTS / 2),
    /** The admin API and the console. */
    BACK_OFFICE(6, 300),
    /** Health checks and metrics. */
    MONITORING(1, 100),
    /** The transactions of the order queue. */
    ORDER_BATCHES(2, 0),
    /** Scheduled jobs, event delivery and start-up. */
    BACKGROUND(6, 0);

    private final int connectionCount;
    private final int maxConcurrentRequests;

    Workload(int connectionCount, int maxConcurrentRequests) {
        this.connectionCount = connectionCount;
        this.maxConcurrentRequests = maxConcurrentRequests;
    }

    public int getConnectionCount() {
        return connectionCount;
    }

    public int getMaxConcurrentRequests() {
        return maxConcurrentRequests;
    }

    public String getLabel() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
