package dev.holdfast.event.delivery;

import static java.util.stream.Collectors.toMap;

import dev.holdfast.platform.Operation;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.jdbc.SqlErrorCategory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Gives each subscription with events waiting a thread of its own, so that a slow receiver delays only itself. */
@Component
class DeliveryDispatcher implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(DeliveryDispatcher.class);
    private static final Duration SHUTDOWN_TIMEOUT = Duration.ofSeconds(5);

    private final SubscriptionRepository subscriptions;
    private final Map<String, DeliveryChannel> channels;
    private final Set<UUID> activeSubscriptionIds = ConcurrentHashMap.newKeySet();
    private final ExecutorService executor = Executors.newCachedThreadPool(new CustomizableThreadFactory("delivery-"));

    DeliveryDispatcher(SubscriptionRepository subscriptions, List<DeliveryChannel> channels) {
        this.subscriptions = subscriptions;
        this.channels = channels.stream().collect(toMap(DeliveryChannel::getName, channel -> channel));
    }

    @Scheduled(fixedDelay = 200)
    @OperationName("Dispatcher.dispatch")
    void dispatch() {
        try {
            for (Subscription due : subscriptions.findDue()) {
                DeliveryChannel channel = channels.get(due.channel());
                if (channel != null && activeSubscriptionIds.add(due.id())) {
                    Operation operation = Operation.getCurrent();
                    executor.execute(() -> operation.bind().run(() -> deliverBacklog(due.id(), channel)));
                }
            }
        } catch (DataAccessException e) {
            logFailure(e);
        }
    }

    private void deliverBacklog(UUID id, DeliveryChannel channel) {
        try {
            channel.deliverPendingEvents(id, executor::isShutdown);
        } catch (RuntimeException e) {
            logFailure(e);
        } finally {
            activeSubscriptionIds.remove(id);
        }
    }

    private static void logFailure(RuntimeException failure) {
        if (SqlErrorCategory.of(failure) == SqlErrorCategory.OTHER) {
            log.error("Events could not be delivered", failure);
        } else {
            log.debug("Deliveries wait for the database", failure);
        }
    }

    /** Threads are not interrupted, because that would close the embedded database's file. */
    @Override
    public void close() {
        executor.shutdown();
        try {
            if (!executor.awaitTermination(SHUTDOWN_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)) {
                log.warn("Stopping during a delivery, which will be repeated");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
