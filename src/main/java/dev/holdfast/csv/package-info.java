/** Imports and exports, as the files that spreadsheets and other shop systems write and read. */
@ApplicationModule(
        allowedDependencies = {
            "audit",
            "catalog",
            "catalog :: *",
            "inventory",
            "inventory :: *",
            "ledger",
            "order",
            "order :: *",
            "platform"
        })
@NullMarked
package dev.holdfast.csv;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
