/** The staff's web pages. They call the same services as the API, and have no rules of their own. */
@ApplicationModule(
        allowedDependencies = {
            "apikey",
            "audit",
            "customer",
            "catalog",
            "catalog :: *",
            "csv",
            "event :: webhook",
            "inventory",
            "inventory :: *",
            "ledger",
            "order",
            "order :: *",
            "platform",
            "reconciliation",
            "product"
        })
@NullMarked
package dev.holdfast.console;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
