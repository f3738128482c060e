/** Implements the order module's port, and combines products with their stock. */
@ApplicationModule(
        allowedDependencies = {
            "catalog",
            "catalog :: *",
            "inventory",
            "inventory :: incoming",
            "inventory :: location",
            "ledger",
            "order",
            "order :: *",
            "platform"
        })
@NullMarked
package dev.holdfast.product;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
