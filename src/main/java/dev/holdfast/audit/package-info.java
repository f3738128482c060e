/** Who of the staff changed what, and when. */
@ApplicationModule(allowedDependencies = {"platform"})
@NullMarked
package dev.holdfast.audit;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
