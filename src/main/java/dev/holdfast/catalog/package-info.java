/** Products and categories. It does not depend on inventory. */
@ApplicationModule(allowedDependencies = {"audit", "event", "platform"})
@NullMarked
package dev.holdfast.catalog;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
