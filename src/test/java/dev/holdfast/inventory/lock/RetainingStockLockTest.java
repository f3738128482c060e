package dev.holdfast.inventory.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdfast.support.ConcurrentRunner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RetainingStockLockTest {
    private static final Set<Long> MUG = Set.of(1L);
    private static final Set<Long> PLATE = Set.of(2L);

    private final StockLock shared = new LocalStockLock();
    private final AtomicInteger acquisitionCount = new AtomicInteger();
    private final AtomicBoolean contended = new AtomicBoolean();
    private final StockLock retainingLock = new RetainingStockLock(
            productIds -> {
                acquisitionCount.incrementAndGet();
                return shared.acquire(productIds);
            },
            contended::get);

    @Test
    void batchesOnTheSameProductsShareOneAcquisitionUntilTheyStop() {
        var delayedReleases = new ArrayList<Runnable>();
        var lock = new RetainingStockLock(
                productIds -> {
                    acquisitionCount.incrementAndGet();
                    return shared.acquire(productIds);
                },
                () -> false,
                () -> 0,
                delayedReleases::add);

        IntStream.range(0, 1_000).forEach(_ -> lock.acquire(MUG).close());

        // The first acquisition is not retained, because nothing shows yet that the products repeat.
        assertThat(acquisitionCount).hasValue(2);
        assertThat(isUnlocked(MUG)).isFalse();
        delayedReleases.forEach(Runnable::run);
        assertThat(isUnlocked(MUG)).isTrue();
    }

    @Test
    void retainedLockIsReleasedByItself() {
        acquireRepeatedly(1_000, MUG);

        await().until(() -> isUnlocked(MUG));
    }

    @Test
    void retainedLockIsNotReusedForOtherProducts() {
        acquireRepeatedly(10, MUG);

        try (var lockHandle = retainingLock.acquire(PLATE)) {
            assertThat(lockHandle.isExclusive()).isTrue();
            assertThat(isUnlocked(PLATE)).isFalse();
            assertThat(isUnlocked(MUG)).isTrue();
        }
    }

    @Test
    void retainedLockIsNotReusedAfterMaxRetention() {
        acquireRepeatedly(1, MUG);
        try (var _ = retainingLock.acquire(MUG)) {
            await().pollDelay(RetainingStockLock.MAX_RETENTION.multipliedBy(2)).until(() -> true);
        }
        acquireRepeatedly(1, MUG);

        assertThat(acquisitionCount).hasValue(3);
    }

    @Test
    void contendedLockIsNotRetained() {
        contended.set(true);

        acquireRepeatedly(100, MUG);

        assertThat(acquisitionCount).hasValue(100);
    }

    @Test
    void twoThreadsNeverHoldOneProduct() {
        var holderCount = new AtomicInteger();

        var maxHolderCount = ConcurrentRunner.runConcurrently(
                8,
                n -> IntStream.range(0, 200)
                        .map(round -> {
                            try (var lockHandle = retainingLock.acquire(n % 2 == 0 ? MUG : Set.of(1L, 2L))) {
                                if (!lockHandle.isExclusive()) {
                                    return 0;
                                }
                                holderCount.incrementAndGet();
                                LockSupport.parkNanos(Duration.ofMillis(1).toNanos() / 20);
                                return holderCount.getAndDecrement();
                            }
                        })
                        .max()
                        .orElseThrow());

        assertThat(maxHolderCount).containsOnly(1);
    }

    private void acquireRepeatedly(int repeatCount, Set<Long> productIds) {
        for (int i = 0; i < repeatCount; i++) {
            retainingLock.acquire(productIds).close();
        }
    }

    private boolean isUnlocked(Set<Long> productIds) {
        try (var lockHandle = shared.acquire(productIds)) {
            return lockHandle.isExclusive();
        }
    }
}
