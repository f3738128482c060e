/** Creates and revokes named keys with scopes. */
@ApplicationModule(allowedDependencies = {"audit", "platform"})
@NullMarked
package dev.holdfast.apikey;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
