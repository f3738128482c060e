package dev.holdfast.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.holdfast.inventory.location.LocationService;
import dev.holdfast.inventory.lock.RedisConfig;
import dev.holdfast.inventory.lock.RedisHealth;
import dev.holdfast.inventory.lock.RedisStockLock;
import dev.holdfast.inventory.lock.StockLock;
import dev.holdfast.inventory.strategy.DistributedLockStrategy;
import dev.holdfast.inventory.strategy.StockUnitRepository;
import dev.holdfast.ledger.LedgerEntryType;
import dev.holdfast.ledger.MovementSource;
import dev.holdfast.support.AbstractIntegrationTest;
import dev.holdfast.support.ConcurrentRunner;
import dev.holdfast.support.EnabledIfServersAvailable;
import dev.holdfast.support.RedisServer;
import dev.holdfast.support.TestInfrastructure;
import dev.holdfast.support.TestProduct;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Tests the lock, the transaction inside it and the version check separately. */
class InventoryLockFacadeTest extends AbstractIntegrationTest {
    /** Provides no mutual exclusion, like a lock whose lease has expired. */
    private static final StockLock BYPASSED = productIds -> new StockLock.LockHandle(true, () -> {});

    private final MeterRegistry meters = new SimpleMeterRegistry();

    @Autowired
    private InventoryLockFacade facade;

    @Autowired
    private InventoryService service;

    @Autowired
    private InventoryRepository inventory;

    @Autowired
    private StockUnitRepository units;

    @Autowired
    private TransactionTemplate transaction;

    @Test
    void concurrentDecrementsAreAllApplied() {
        TestProduct item = shop.createProduct(100);

        assertThat(ConcurrentRunner.runConcurrently(50, n -> decrementStock(facade, item, 1, () -> {})))
                .hasSize(50)
                .containsOnly(true);

        shop.assertStock(item, 50, 0, 0);
    }

    @Test
    void versionPreventsLostUpdatesWithoutTheLock() {
        TestProduct item = shop.createProduct(100);
        var unlocked = createFacade(BYPASSED);
        // The first two both read before either writes, so at least one of them must conflict.
        var bothHaveRead = new CountDownLatch(2);

        var decrementResults = ConcurrentRunner.runConcurrently(
                50,
                n -> decrementStock(unlocked, item, 1, () -> {
                    bothHaveRead.countDown();
                    awaitLatch(bothHaveRead);
                }));

        assertThat(decrementResults).hasSize(50).containsOnly(true);
        assertThat(countConflicts()).isPositive();
        shop.assertStock(item, 50, 0, 0);
    }

    @Test
    void onlyOneOfTwentyLargeDecrementsSucceeds() {
        TestProduct item = shop.createProduct(10_000);

        assertThat(ConcurrentRunner.runConcurrently(20, n -> decrementStock(facade, item, 8_000, () -> {})))
                .containsOnlyOnce(true);

        shop.assertStock(item, 2_000, 0, 0);
    }

    @Test
    void rejectsACallInsideATransaction() {
        TestProduct item = shop.createProduct(5);

        assertThatThrownBy(() -> transaction.executeWithoutResult(status -> decrementStock(facade, item, 1, () -> {})))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("inside a transaction");

        shop.assertStock(item, 5, 0, 0);
    }

    @Test
    @EnabledIfServersAvailable
    void redisLockIsHeldUntilAfterTheCommit() {
        TestProduct item = shop.createProduct(5);
        try (var redis = TestInfrastructure.startRedis();
                var firstLock = createClients(redis);
                var secondLock = createClients(redis)) {
            var seenAfterCommit = new ArrayList<Object>();
            var afterCommit = new TransactionSynchronization() {
                @Override
                public void afterCommit() {
                    seenAfterCommit.add(shop.getLevels(item).available());
                    seenAfterCommit.add(canLock(secondLock, item));
                }
            };

            decrementStock(
                    createFacade(firstLock),
                    item,
                    1,
                    () -> TransactionSynchronizationManager.registerSynchronization(afterCommit));

            assertThat(seenAfterCommit).containsExactly(4L, false);
            await("the lock to go well before its lease ends")
                    .pollDelay(Duration.ZERO)
                    .atMost(RedisStockLock.LEASE.dividedBy(2))
                    .until(() ->
                            redis.sendCommand("EXISTS " + RedisStockLock.GROUP).contains("0"));
        }
    }

    @Test
    @EnabledIfServersAvailable
    void aTryNamesTheProductsThatAnotherInstanceHoldsAndLeavesTheRestFree() {
        try (var redis = TestInfrastructure.startRedis();
                var firstLock = createClients(redis);
                var secondLock = createClients(redis);
                var held = firstLock.acquire(Set.of(1L, 2L))) {
            assertThat(held.isExclusive()).isTrue();
            try (var contended = secondLock.tryAcquire(Set.of(2L, 33L, 34L))) {
                assertThat(contended.contendedIds()).containsExactly(2L);
            }
            try (var free = secondLock.tryAcquire(Set.of(33L, 34L))) {
                assertThat(free.isExclusive()).isTrue();
            }
        }
    }

    @Test
    @EnabledIfServersAvailable
    void busyInstanceYieldsTheLockToAnother() {
        TestProduct item = shop.createProduct(1_000_000);
        try (var redis = TestInfrastructure.startRedis();
                var firstLock = createClients(redis);
                var secondLock = createClients(redis)) {
            var busy = createFacade(firstLock);
            var selling = new CountDownLatch(20);
            var done = new AtomicBoolean();
            var sale = CompletableFuture.runAsync(() -> {
                while (!done.get()) {
                    decrementStock(busy, item, 1, selling::countDown);
                }
            });
            try {
                awaitLatch(selling);
                await().until(() -> canLock(secondLock, item));
            } finally {
                done.set(true);
                sale.join();
            }
        }
    }

    @Test
    @EnabledIfServersAvailable
    void expiredLeaseDoesNotCauseOverselling() {
        TestProduct item = shop.createProduct(1);
        try (var redis = TestInfrastructure.startRedis();
                var firstLock = createClients(redis);
                var secondLock = createClients(redis)) {
            var stalled = new CountDownLatch(1);
            var resume = new CountDownLatch(1);
            var slow = CompletableFuture.supplyAsync(() -> decrementStock(createFacade(firstLock), item, 1, () -> {
                stalled.countDown();
                awaitLatch(resume);
            }));
            awaitLatch(stalled);

            await("the lease to end")
                    .until(() ->
                            redis.sendCommand("EXISTS " + RedisStockLock.GROUP).contains("0"));
            assertThat(decrementStock(createFacade(secondLock), item, 1, () -> {}))
                    .isTrue();
            resume.countDown();

            assertThat(slow.join()).isFalse();
            assertThat(countConflicts()).isEqualTo(1);
            shop.assertStock(item, 0, 0, 0);
        }
    }

    @Test
    @EnabledIfServersAvailable
    void aLoneInstanceSharesOneRedisLockAmongARapidSeriesOfProducts() {
        try (var redis = TestInfrastructure.startRedis();
                var lock = createClients(redis)) {
            await().untilAsserted(() -> {
                lock.acquire(Set.of(1L)).close();
                try (var second = lock.acquire(Set.of(2L));
                        var third = lock.acquire(Set.of(3L))) {
                    assertThat(second.isExclusive() && third.isExclusive()).isTrue();
                    // Redisson stores three fields for each name.
                    assertThat(redis.sendCommand("HLEN " + RedisStockLock.GROUP))
                            .isEqualTo(":3");
                }
            });

            await().atMost(RedisStockLock.LEASE.dividedBy(2))
                    .until(() ->
                            redis.sendCommand("EXISTS " + RedisStockLock.GROUP).contains("0"));
        }
    }

    /** Decrements stock by {@code units} if available. {@code afterReading} runs between the read and the write. */
    private static boolean decrementStock(
            InventoryLockFacade facade, TestProduct item, long units, Runnable afterReading) {
        return facade.executeWithLock(
                Set.of(item.id()),
                stock -> {
                    afterReading.run();
                    boolean hasSufficientStock =
                            stock.getSellableQuantity(item.id(), LocationService.MAIN, false) >= units;
                    if (hasSufficientStock) {
                        stock.moveStock(
                                item.id(),
                                LocationService.MAIN,
                                LedgerEntryType.ADJUSTMENT,
                                -units,
                                new MovementSource("test", null, null));
                    }
                    return hasSufficientStock;
                },
                decrementResults -> {});
    }

    private static RedisStockLock createClients(RedisServer redis) {
        var lock = new RedisStockLock(RedisConfig.fromUrl(redis.getUrl()), new RedisHealth());
        await().until(() -> {
            lock.connect();
            lock.probe();
            return lock.isConnected();
        });
        return lock;
    }

    private static boolean canLock(StockLock lock, TestProduct item) {
        try (var lockHandle = lock.acquire(Set.of(item.id()))) {
            return lockHandle.isExclusive();
        }
    }

    private InventoryLockFacade createFacade(StockLock lock) {
        return new InventoryLockFacade(new DistributedLockStrategy(inventory, lock), inventory, units, service, meters);
    }

    private double countConflicts() {
        return meters.counter("holdfast.version.conflicts").count();
    }

    private static void awaitLatch(CountDownLatch latch) {
        try {
            assertThat(latch.await(30, TimeUnit.SECONDS)).isTrue();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
