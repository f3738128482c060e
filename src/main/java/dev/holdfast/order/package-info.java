/** Orders, payments, refunds and the payment timeout. Products and stock are behind {@link ProductPort}. */
@ApplicationModule(allowedDependencies = {"audit", "event", "platform"})
@NullMarked
package dev.holdfast.order;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
