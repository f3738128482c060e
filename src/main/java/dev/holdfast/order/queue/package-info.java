/** Queued orders: Kafka takes the request, and a consumer feeds it to the same batches as a direct one. */
@NullMarked
package dev.holdfast.order.queue;

import org.jspecify.annotations.NullMarked;
