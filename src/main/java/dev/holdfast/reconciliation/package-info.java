/** Proves that stock rows agree with the ledger and the open orders, and repairs those that do not. */
@ApplicationModule(
        allowedDependencies = {
            "audit",
            "event",
            "catalog",
            "inventory",
            "inventory :: location",
            "ledger",
            "order",
            "order :: *",
            "platform"
        })
@NullMarked
package dev.holdfast.reconciliation;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
