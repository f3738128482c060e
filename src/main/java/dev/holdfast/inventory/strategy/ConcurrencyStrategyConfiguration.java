package dev.holdfast.inventory.strategy;

import dev.holdfast.inventory.InventoryRepository;
import dev.holdfast.inventory.lock.LocalStockLock;
import dev.holdfast.inventory.lock.RedisConfig;
import dev.holdfast.inventory.lock.RedisHealth;
import dev.holdfast.inventory.lock.RedisStockLock;
import dev.holdfast.inventory.lock.StockLock;
import dev.holdfast.platform.HoldfastProperties;
import dev.holdfast.platform.error.InvalidConfigurationException;
import dev.holdfast.platform.jdbc.DatabaseVendor;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.transaction.support.TransactionTemplate;

@Configuration(proxyBeanMethods = false)
class ConcurrencyStrategyConfiguration {
    @Bean
    ConcurrencyStrategy concurrencyStrategy(
            HoldfastProperties properties,
            StockLock lock,
            InventoryRepository inventory,
            StockUnitRepository units,
            TransactionTemplate transaction,
            DatabaseVendor vendor) {
        if (properties.strategy() == HoldfastProperties.ConcurrencyStrategyType.UNIT_POOL && vendor.isEmbedded()) {
            throw new InvalidConfigurationException(
                    "The embedded database cannot serve unit-pool: its SKIP LOCKED can hide free units from a second buyer.",
                    "Use MySQL or MariaDB, or another HOLDFAST_STRATEGY.");
        }
        return switch (properties.strategy()) {
            case REDIS_LOCK -> new DistributedLockStrategy(inventory, lock);
            case OPTIMISTIC -> new OptimisticLockStrategy(inventory);
            case PESSIMISTIC -> new PessimisticLockStrategy(inventory, units);
            case CONDITIONAL -> new ConditionalUpdateStrategy(inventory);
            case UNIT_POOL -> new UnitPoolStrategy(inventory, units, transaction);
        };
    }

    @Bean
    StockLock stockLock(HoldfastProperties properties, RedisHealth health) {
        if (properties.strategy() != HoldfastProperties.ConcurrencyStrategyType.REDIS_LOCK) {
            return new LocalStockLock();
        }
        return RedisConfig.fromSettings(properties.redisUrl(), properties.redisConfig())
                .<StockLock>map(config -> new RedisStockLock(config, health))
                .orElseGet(LocalStockLock::new);
    }
}
