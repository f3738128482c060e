package dev.holdfast.event.delivery;

import java.util.UUID;
import java.util.function.BooleanSupplier;

/** A transport for events. */
public interface DeliveryChannel {
    /** As stored with its subscriptions, and shown in metrics. */
    String getName();

    /** Returns when nothing is due or {@code isStopping} is true, and at once if another instance has the lease. */
    void deliverPendingEvents(UUID subscriptionId, BooleanSupplier isStopping);
}
