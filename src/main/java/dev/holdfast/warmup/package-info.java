/** Makes the JVM compile the order path before a drop starts. */
@ApplicationModule(allowedDependencies = {"catalog", "order", "order :: *", "platform"})
@NullMarked
package dev.holdfast.warmup;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
