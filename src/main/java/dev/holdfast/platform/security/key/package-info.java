/** The keys that admins create, as opposed to those of the environment. */
@NullMarked
package dev.holdfast.platform.security.key;

import org.jspecify.annotations.NullMarked;
