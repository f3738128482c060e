package dev.holdfast.warmup;

import static java.util.Objects.requireNonNull;

import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.catalog.ProductSaleData;
import dev.holdfast.order.batch.DryRunOrderProcessor;
import dev.holdfast.platform.HoldfastProperties;
import dev.holdfast.platform.OperationName;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Starts a warm-up when a drop is near, unless this instance has had one within the last hour. */
@Component
class WarmUpScheduler {
    private static final Logger log = LoggerFactory.getLogger(WarmUpScheduler.class);

    /** The warm-up ends this long before the sale, so that it holds none of the product's locks then. */
    private static final Duration MARGIN = Duration.ofSeconds(3);

    private static final Duration REPEAT_INTERVAL = Duration.ofHours(1);

    private final ProductLookupRepository products;
    private final WarmUpClient client;
    private final Clock clock;
    private final long orderCount;

    private Instant lastWarmUp = Instant.EPOCH;

    WarmUpScheduler(
            ProductLookupRepository products,
            WarmUpClient client,
            Clock clock,
            HoldfastProperties properties,
            @Value("${holdfast.warm-up-orders}") long orderCount) {
        this.products = products;
        this.client = client;
        this.clock = clock;
        // That strategy refills its pools in transactions of their own, which would commit.
        this.orderCount =
                properties.strategy() == HoldfastProperties.ConcurrencyStrategyType.UNIT_POOL ? 0 : orderCount;
    }

    @Scheduled(initialDelay = 2, fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    @OperationName("WarmUpScheduler.warmUpBeforeDrop")
    void warmUpBeforeDrop() throws InterruptedException {
        Instant now = clock.instant();
        if (orderCount <= 0 || now.isBefore(lastWarmUp.plus(REPEAT_INTERVAL))) {
            return;
        }
        ProductSaleData drop = products.findNextDrop(
                        now.plus(MARGIN.multipliedBy(2)), now.plus(DryRunOrderProcessor.CLOCK_LEAD))
                .orElse(null);
        if (drop != null) {
            lastWarmUp = now;
            long sentCount = client.sendOrders(
                    drop, orderCount, requireNonNull(drop.saleStartsAt()).minus(MARGIN));
            log.info(
                    "Warmed up for the sale of {} with {} orders, all rolled back, in {} s",
                    drop.sku(),
                    sentCount,
                    Duration.between(now, clock.instant()).toSeconds());
        }
    }
}
