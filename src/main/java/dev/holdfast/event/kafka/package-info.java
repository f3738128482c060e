/** Delivers events to a Kafka topic. */
@NullMarked
package dev.holdfast.event.kafka;

import org.jspecify.annotations.NullMarked;
