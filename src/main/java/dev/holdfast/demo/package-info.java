/** Demo data and the {@code flash-sale} load command. */
@ApplicationModule(
        allowedDependencies = {
            "catalog",
            "catalog :: *",
            "inventory",
            "inventory :: *",
            "order",
            "order :: *",
            "platform",
            "reconciliation",
            "product"
        })
@NullMarked
package dev.holdfast.demo;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
