/** Who is calling, and what they may do. */
@NullMarked
package dev.holdfast.platform.security;

import org.jspecify.annotations.NullMarked;
