/** Stock levels, and the lock and transaction under which they change. */
@ApplicationModule(allowedDependencies = {"audit", "event", "catalog", "ledger", "platform"})
@NullMarked
package dev.holdfast.inventory;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
