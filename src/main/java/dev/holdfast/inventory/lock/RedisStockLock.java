package dev.holdfast.inventory.lock;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.scheduling.annotation.Scheduled;

/**
 * The lock among instances, and its connection to Redis. {@link RedisProductLock} decides what to lock.
 * While Redis is failing, a circuit breaker makes orders bypass it, and only a background probe waits on it.
 */
public final class RedisStockLock implements StockLock, AutoCloseable {
    public static final String GROUP = "holdfast:stock";
    /** Never renewed, so that the lock of a stalled holder expires. */
    public static final Duration LEASE = Duration.ofSeconds(2);

    private static final Logger log = LoggerFactory.getLogger(RedisStockLock.class);

    private final RedisProductLock productLock = new RedisProductLock(this);
    private final StockLock retainingLock = new RetainingStockLock(productLock, productLock::hasRecentContention);
    private final RedisConfig config;
    private final RedisHealth health;
    private final CircuitBreaker breaker;
    /** A new owner for every acquisition. Redisson would use the thread id, and treat an expired lock as reentrant. */
    private final AtomicLong ownerIdSequence = new AtomicLong();

    /** Null until the first connection. From then on, Redisson reconnects and follows failovers. */
    private volatile @Nullable RedisLockClient client;
    /** The cause of the latest failed or slow call. */
    private volatile String lastFailure = "";

    private boolean isClosed;

    public RedisStockLock(RedisConfig config, RedisHealth health) {
        this.config = config;
        this.health = health;
        health.reportConnecting();
        Duration slowCall = config.getTimeout().dividedBy(2);
        breaker = CircuitBreaker.of(
                "redis",
                CircuitBreakerConfig.custom()
                        .slidingWindow(4, 2, CircuitBreakerConfig.SlidingWindowType.COUNT_BASED)
                        .slowCallDurationThreshold(slowCall)
                        .waitDurationInOpenState(Duration.ofMillis(500))
                        .permittedNumberOfCallsInHalfOpenState(1)
                        .build());
        // Orders bypass Redis until a probe succeeds.
        breaker.transitionToOpenState();
        breaker.transitionToHalfOpenState();
        breaker.getEventPublisher()
                .onError(event -> lastFailure = describeFailure(event.getThrowable()))
                .onSuccess(event -> {
                    if (event.getElapsedDuration().compareTo(slowCall) > 0) {
                        lastFailure = "Response time above " + slowCall.toMillis() + " ms";
                    }
                })
                .onStateTransition(event -> {
                    switch (event.getStateTransition().getToState()) {
                        case OPEN -> health.reportUnusable(lastFailure);
                        case CLOSED -> health.reportUsable(getClient().getMode());
                        default -> {}
                    }
                });
    }

    /** Outside the circuit breaker, which would count the first connection and class loading as a slow call. */
    @Scheduled(fixedDelay = 1000)
    public synchronized void connect() {
        if (client != null || isClosed) {
            return;
        }
        RedisLockClient candidate = null;
        try {
            candidate = RedisLockClient.connect(config);
            var _ = lockAndUnlock(candidate);
            client = candidate;
        } catch (RuntimeException e) {
            health.reportUnusable(describeFailure(e));
            if (candidate != null) {
                candidate.close();
            }
        }
    }

    private RedisLockClient getClient() {
        return Objects.requireNonNull(client);
    }

    public boolean isConnected() {
        return breaker.getState() == CircuitBreaker.State.CLOSED;
    }

    @Override
    public LockHandle acquire(Set<Long> productIds) {
        return retainingLock.acquire(productIds);
    }

    @Override
    public LockHandle tryAcquire(Set<Long> productIds) {
        return retainingLock.tryAcquire(productIds);
    }

    long createOwnerId() {
        return ownerIdSequence.incrementAndGet();
    }

    boolean tryLock(List<Object> members, long owner) {
        return callWithBreaker(() -> tryLockNow(getClient().getLock(GROUP, members), owner));
    }

    void unlock(List<Object> members, long owner, Runnable onComplete) {
        unlockAsync(getClient().getLock(GROUP, members), owner, onComplete);
    }

    /** Empty if Redis fails. */
    Set<Long> findRemotelyLocked(Set<Long> productIds) {
        Set<Long> lockedIds = new HashSet<>();
        callWithBreaker(() -> {
            RedisLockClient.RemoteLocks locks = getClient().findRemoteLocks(GROUP);
            return lockedIds.addAll(productIds.stream()
                    .filter(id -> locks.contains(id.toString()))
                    .toList());
        });
        return lockedIds;
    }

    /** Also runs while Redis is healthy, to detect an outage before an order does, and any other active instance. */
    @Scheduled(fixedDelay = 200)
    public void probe() {
        if (isConnected()) {
            if (callWithBreaker(
                    () -> !getClient().findRemoteLocks(GROUP).digests().isEmpty())) {
                productLock.recordContention();
            }
        } else if (client != null) {
            callWithBreaker(() -> lockAndUnlock(getClient()));
        }
    }

    /** Unlike a read, this fails on a read-only replica and without permission to run scripts. */
    private boolean lockAndUnlock(RedisLockClient redis) {
        long owner = createOwnerId();
        RLock lock = redis.getLock(GROUP, List.of("probe"));
        boolean isLocked = tryLockNow(lock, owner);
        if (isLocked) {
            unlockAsync(lock, owner, () -> {});
        }
        return isLocked;
    }

    private static boolean tryLockNow(RLock lock, long owner) {
        return lock.tryLockAsync(0, LEASE.toMillis(), TimeUnit.MILLISECONDS, owner)
                .toCompletableFuture()
                .join();
    }

    /** If it fails, the lease expires, and the next call detects an outage. */
    private static void unlockAsync(RLock lock, long owner, Runnable onComplete) {
        try {
            var _ = lock.unlockAsync(owner).whenComplete((done, failure) -> onComplete.run());
        } catch (RuntimeException e) {
            onComplete.run();
        }
    }

    private boolean callWithBreaker(Supplier<Boolean> command) {
        try {
            return breaker.executeSupplier(command);
        } catch (RuntimeException e) {
            log.atDebug().addArgument(() -> describeFailure(e)).log("Redis call failed: {}");
            return false;
        }
    }

    private String describeFailure(Throwable failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        String message = config.redactPasswords(Objects.toString(cause.getMessage(), "no message"));
        String remedy = message.startsWith("ERR unknown command 'EVAL'")
                ? " If this server is a Sentinel, use sentinelServersConfig in HOLDFAST_REDIS_CONFIG."
                : "";
        // Redisson appends the channel, the command and its parameters to the server's reply.
        return cause.getClass().getSimpleName() + ": " + message.split("channel: ", 2)[0].strip() + remedy;
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        if (client != null) {
            client.close();
        }
    }
}
