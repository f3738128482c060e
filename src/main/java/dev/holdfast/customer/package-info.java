/** Erases a customer's personal data from every module. */
@ApplicationModule(allowedDependencies = {"audit", "event", "order", "order :: *", "platform"})
@NullMarked
package dev.holdfast.customer;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
