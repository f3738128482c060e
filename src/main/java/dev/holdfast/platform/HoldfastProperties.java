package dev.holdfast.platform;

import java.io.File;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Currency;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/** The {@code holdfast.*} properties. Their defaults are in {@code application.yml}. */
@ConfigurationProperties("holdfast")
public record HoldfastProperties(
        File dataDir,
        @Nullable String redisUrl,
        @Nullable String redisConfig,
        @DefaultValue List<String> adminKeys,
        @DefaultValue List<String> storefrontKeys,
        @DefaultValue List<String> corsOrigins,
        @DurationUnit(ChronoUnit.SECONDS) Duration paymentTimeout,
        Currency currency,
        ConcurrencyStrategyType strategy,
        int batchSize,
        long driftAlertAbove,
        ShopperLimits shopper) {

    public enum ConcurrencyStrategyType {
        REDIS_LOCK,
        OPTIMISTIC,
        PESSIMISTIC,
        CONDITIONAL,
        UNIT_POOL
    }

    /** The most that one shopper's own token can hold without paying. */
    public record ShopperLimits(int unpaidOrders, long unpaidUnits) {}

    public HoldfastProperties {
        if (paymentTimeout.toSeconds() < 1 || paymentTimeout.toSeconds() > RequestLimits.MAX_HOLD_SECONDS) {
            throw new IllegalArgumentException("HOLDFAST_PAYMENT_TIMEOUT must be between 1s and 14d");
        }
        if (batchSize < 1 || batchSize > 4000) {
            throw new IllegalArgumentException("HOLDFAST_BATCH_SIZE must be between 1 and 4000");
        }
    }

    /** Two batches overlap one's work in Java with the other's in the database. At a batch size of 1, only concurrency gives throughput. */
    public int getOrderWorkerCount() {
        return batchSize == 1 ? 12 : 2;
    }

    /** Leaves out the keys and the Redis password. */
    @Override
    public String toString() {
        return "Settings";
    }
}
