/** The append-only record of stock movements. */
@ApplicationModule(allowedDependencies = {"platform"})
@NullMarked
package dev.holdfast.ledger;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
