/** Tells other systems what has happened: an outbox, and the feed, webhooks and Kafka that read it. */
@ApplicationModule(allowedDependencies = {"audit", "platform"})
@NullMarked
package dev.holdfast.event;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
